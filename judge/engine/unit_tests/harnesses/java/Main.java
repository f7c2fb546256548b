package judgeharness;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lists or runs a suite's tests with JUnit 4, JUnit 5 or both. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        if (ForkPoint.isAhead()) {
            for (int round = 0; round < WarmUp.SERVER_ROUNDS; round++) {
                WarmUp.runSamples();
            }
            ForkPoint.reach();
        }
        Reporter reporter = new Reporter(new Channel(), new SuiteIndex());
        try {
            listOrRun(reporter);
        } catch (RuntimeException | Error error) {
            reporter.abort(error);
        } finally {
            Runtime.getRuntime().halt(0); // whatever threads and hooks the author's code has left
        }
    }

    private static void listOrRun(Reporter reporter) {
        List<Class<?>> classes = loadClasses(reporter);
        for (Class<?> type : classes) {
            Junit4Tests.listOrRun(reporter, type);
        }
        if (ClassLoader.getSystemResource("org/junit/jupiter/api/Test.class") != null) {
            JupiterTests.listOrRun(reporter, classes);
        }
        reportRemoved(reporter);
        if (reporter.onlyLists()) {
            reporter.index.warnings.forEach(reporter::warn);
        }
        reporter.finish();
    }

    /** None of their code runs yet. */
    private static List<Class<?>> loadClasses(Reporter reporter) {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : reporter.index.files.keySet()) {
            if (reporter.onlyLists() || !reporter.awaitedIn(reporter.index.idOf(name)).isEmpty()) {
                try {
                    classes.add(Class.forName(name, false, ClassLoader.getSystemClassLoader()));
                } catch (ClassNotFoundException removed) {
                    continue;
                }
            }
        }
        return classes;
    }

    private static void reportRemoved(Reporter reporter) {
        reporter.sendPass();
        for (Map.Entry<String, Missing> removed : reporter.index.removedClasses.entrySet()) {
            Missing.latest = null;
            if (reporter.onlyLists()) {
                reporter.failToLoad(removed.getValue());
            } else {
                String id = reporter.index.idOf(removed.getKey());
                reporter.failGroup(reporter.awaitedIn(id), removed.getValue());
            }
        }
    }
}
