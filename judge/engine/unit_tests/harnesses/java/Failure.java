package judgeharness;

import java.util.List;
import java.util.concurrent.TimeoutException;

/** What ended a test, in the words of an event. */
final class Failure {
    private static final int MAX_FRAMES = 12;
    private static final int MAX_CAUSES = 4;
    private static final int MAX_MESSAGE_CHARS = 1500;
    private static final List<String> FRAMEWORK_PACKAGES = List.of(
        "org.junit.", "junit.", "org.opentest4j.", "org.hamcrest.", "org.assertj.",
        "judgeharness.");

    final String kind;
    final String headline;
    final String text;

    Failure(String kind, String headline, String text) {
        this.kind = kind;
        this.headline = headline;
        this.text = text;
    }

    static Failure of(Throwable error) {
        if (error instanceof Missing) {
            return new Failure("missing", ((Missing) error).name, error.getMessage());
        }
        String message = messageOf(error);
        String text = trace(error);
        if (isTimeout(error, message)) {
            return new Failure("timeout", message, text);
        }
        if (error instanceof AssertionError) {
            return new Failure("fail", message.strip().replaceAll("\\s+", " "), text);
        }
        return new Failure("error", headlineOf(error), "Exception in thread \"main\" " + text);
    }

    private static boolean isTimeout(Throwable error, String message) {
        if (error instanceof AssertionError) {
            return message.matches("(?s)(.* ==> )?execution (timed out after|exceeded timeout) .*");
        }
        return error.getClass().getName().equals("org.junit.runners.model.TestTimedOutException")
            || error instanceof TimeoutException && message.contains(" timed out after ");
    }

    /** An author's exception may fail to give one. */
    private static String messageOf(Throwable error) {
        try {
            String message = error.getMessage();
            return message == null
                ? "" : message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS));
        } catch (RuntimeException | StackOverflowError failure) {
            return "";
        }
    }

    private static String headlineOf(Throwable error) {
        String message = messageOf(error);
        return error.getClass().getName() + (message.isEmpty() ? "" : ": " + message);
    }

    /** With only the teacher's and the author's frames. */
    private static String trace(Throwable error) {
        StringBuilder text = new StringBuilder();
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
            text.append(depth > 0 ? "Caused by: " : "").append(headlineOf(cause)).append('\n');
            int count = 0;
            for (StackTraceElement frame : cause.getStackTrace()) {
                if (isOfCourse(frame) && count++ < MAX_FRAMES) {
                    text.append("\tat " + frame.getClassName() + "." + frame.getMethodName() + "("
                                + frame.getFileName() + ":" + frame.getLineNumber() + ")\n");
                }
            }
            cause = cause.getCause();
        }
        return text.toString();
    }

    private static boolean isOfCourse(StackTraceElement frame) {
        return frame.getModuleName() == null && !isOfFramework(frame.getClassName());
    }

    static boolean isOfFramework(String className) {
        for (String prefix : FRAMEWORK_PACKAGES) {
            if (className.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
