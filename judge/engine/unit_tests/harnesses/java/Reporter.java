package judgeharness;

import com.sun.management.OperatingSystemMXBean;
import java.lang.annotation.Annotation;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What both versions of JUnit report, and how. The pass of a class's last test is held back until
 * something else starts, so that a failure in tearing the class down counts against that test.
 */
final class Reporter {
    final SuiteIndex index;
    private final Channel channel;
    private final Set<String> waiting;
    private final Printed printed = new Printed();
    private final OperatingSystemMXBean system =
        (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    private String startedId;
    private long startedNanos;
    private String passedId;
    private String passedMs;
    private Missing lastMissing;

    Reporter(Channel channel, SuiteIndex index) {
        this.channel = channel;
        this.index = index;
        waiting = new LinkedHashSet<>(channel.ids);
        printed.install();
    }

    boolean onlyLists() {
        return channel.onlyLists;
    }

    boolean awaits(String id) {
        return waiting.contains(id);
    }

    /** The tests without a result that are `id`, or a part of the class or method of that id. */
    List<String> awaitedIn(String id) {
        List<String> found = new ArrayList<>();
        for (String each : waiting) {
            if (each.equals(id) || each.startsWith(id + "::") || each.startsWith(id + "[")) {
                found.add(each);
            }
        }
        return found;
    }

    void list(String id, Method method, String displayName) {
        String name = id.substring(id.lastIndexOf("::") + 2);
        String[] place = index.locate(method, id);
        GradedMarks marks = new GradedMarks(method);
        String title = marks.title.isEmpty() ? displayName : marks.title;
        if (!title.isEmpty() && name.endsWith("]")) {
            title += " " + name.substring(name.indexOf('[', name.lastIndexOf(')')));
        }
        channel.send("test", id, name, place[0], place[1], title, marks.weight, marks.visibility);
    }

    void warn(String text) {
        channel.send("warning", text);
    }

    void failToLoad(Throwable error) {
        Failure failure = Failure.of(Missing.latest != null ? Missing.latest : error);
        channel.send("broken", failure.headline, failure.text);
    }

    /** Whatever ends the process while a class or a method is set up is its first test's fault. */
    void startGroup(List<String> ids) {
        if (!ids.isEmpty()) {
            start(ids.get(0));
        }
    }

    void start(String id) {
        sendPass();
        printed.take();
        Missing.latest = null;
        channel.send("start", id);
        startedId = id;
        startedNanos = system.getProcessCpuTime();
    }

    /** `error` is null for a pass. `note` says which of a method's cases it is. */
    void end(String id, Throwable error, String note) {
        String ms = elapsedMs();
        waiting.remove(id);
        Throwable cause = blame(error);
        if (cause == null) {
            passedId = id;
            passedMs = ms;
            if (!awaitedIn(id.substring(0, id.lastIndexOf("::"))).isEmpty()) {
                sendPass();
            }
            return;
        }
        Failure failure = Failure.of(cause);
        sendFailure(id, ms, failure, note);
        if (cause instanceof OutOfMemoryError || failure.kind.equals("timeout")) {
            // The memory may still be held, or the thread still run. The rest get a new process.
            Runtime.getRuntime().halt(0);
        }
    }

    void skip(List<String> ids, String reason) {
        for (String id : ids) {
            start(id);
            waiting.remove(id);
            channel.send("skip", id, "0", String.valueOf(reason));
        }
    }

    /** A class or a method has failed as a whole. `ids` are its tests that have not run. */
    void failGroup(List<String> ids, Throwable error) {
        Failure failure = Failure.of(blame(error));
        if (ids.isEmpty() && passedId != null) {
            sendFailure(passedId, passedMs, failure, "");
            passedId = null;
        }
        for (String id : ids) {
            start(id);
            waiting.remove(id);
            sendFailure(id, "0", failure, "");
        }
    }

    /** Nothing that fails from now on is the last test's concern. */
    void sendPass() {
        if (passedId != null) {
            channel.send("pass", passedId, passedMs);
            passedId = null;
        }
    }

    /** The framework itself has stopped, as JUnit 5 does when a test runs out of memory. */
    void abort(Throwable error) {
        if (awaits(startedId)) {
            end(startedId, error, "");
        } else if (startedId == null) {
            failToLoad(error);
            channel.send("end");
        }
        sendPass();
    }

    void finish() {
        sendPass();
        for (String id : new ArrayList<>(waiting)) {
            failGroup(List.of(id), new AssertionError("the framework did not run this test"));
        }
        channel.send("end");
    }

    /** A class whose initializer has once been stopped by a Missing cannot be loaded any more. */
    private Throwable blame(Throwable error) {
        if (Missing.latest != null) {
            lastMissing = Missing.latest;
            return lastMissing;
        }
        return error instanceof NoClassDefFoundError && lastMissing != null ? lastMissing : error;
    }

    private void sendFailure(String id, String ms, Failure failure, String note) {
        String output = printed.take();
        String text = failure.text + note + (output.isEmpty() ? "" : "\nIt printed:\n" + output);
        channel.send(failure.kind, id, ms, failure.headline, text);
    }

    private String elapsedMs() {
        return Long.toString((system.getProcessCpuTime() - startedNanos) / 1_000_000);
    }

    /** What a method's GradedTest says, whichever package that annotation is from. */
    private static final class GradedMarks {
        String title = "";
        String weight = "";
        String visibility = "";

        GradedMarks(Method method) {
            for (Annotation annotation : method.getAnnotations()) {
                if (annotation.annotationType().getSimpleName().equals("GradedTest")) {
                    title = read(annotation, "name").replaceFirst("(?i)^Unnamed test$", "");
                    weight = read(annotation, "max_score") + read(annotation, "points");
                    visibility = read(annotation, "visibility");
                }
            }
        }

        private static String read(Annotation annotation, String element) {
            try {
                Method getter = annotation.annotationType().getMethod(element);
                getter.setAccessible(true);
                return String.valueOf(getter.invoke(annotation));
            } catch (ReflectiveOperationException absent) {
                return "";
            }
        }
    }
}
