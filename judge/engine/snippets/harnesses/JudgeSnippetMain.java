package judge_harness;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;

/** Runs one snippet: see snippet_run.h. */
public final class JudgeSnippetMain {
    private static final String CLASS_PREFIX = "{{prefix}}";

    public static void main(String[] args) throws Throwable {
        File file = new File("judge_snippet");
        String[] request;
        try (InputStream stream = new FileInputStream(file)) {
            request = new String(stream.readAllBytes()).split("\n");
        }
        file.delete();
        PrintStream errors = new PrintStream(new FileOutputStream(FileDescriptor.err));
        try {
            Class<?> snippet = Class.forName(CLASS_PREFIX.concat(request[1]));
            Object instance = snippet.getConstructor().newInstance();
            snippet.getMethod("judgeRun", String[].class).invoke(instance, (Object) args);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
        System.out.flush();
        errors.println();
        errors.println(request[0].concat(" end"));
    }
}
