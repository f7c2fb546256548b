package judgeharness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Assert;
import org.junit.jupiter.api.Assertions;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.runner.JUnitCore;

/** Compiles a small suite and runs another: for junit_archive.h, and in a fork server. */
public final class WarmUp {
    static final int SERVER_ROUNDS = 3;

    private static final String SAMPLE =
        "import java.util.*;\n"
        + "public class SampleTest {\n"
        + "    @org.junit.Test public void adds() {\n"
        + "        List<Integer> numbers = new ArrayList<>();\n"
        + "        for (int at = 0; at < 3; at++) numbers.add(at);\n"
        + "        numbers.removeIf(number -> number > 1);\n"
        + "        org.junit.Assert.assertEquals(\"of \" + numbers, 2, numbers.size());\n"
        + "    }\n"
        + "    @org.junit.Test public void lacks() { new Object().absent(); }\n"
        + "}\n";

    private WarmUp() {}

    /** The arguments are javac's options. */
    public static void main(String[] arguments) throws IOException {
        compileSample(arguments);
        runSamples();
    }

    static void compileSample(String[] options) throws IOException {
        Files.writeString(Files.createDirectories(Path.of("whole")).resolve("SampleTest.java"),
                          SAMPLE);
        Files.writeString(Path.of("plan"), Fields.join("whole", "SampleTest.java"));
        SuiteCompiler.compileBoth(options);
    }

    static void runSamples() {
        JUnitCore.runClasses(Junit4Sample.class);
        if (ClassLoader.getSystemResource("org/junit/jupiter/api/Test.class") != null) {
            JupiterSample.run();
        }
    }

    public static final class Junit4Sample {
        @org.junit.Test
        public void fails() {
            Assert.assertEquals(1, 2);
        }
    }

    static final class JupiterSample {
        static void run() {
            LauncherFactory.create().execute(
                LauncherDiscoveryRequestBuilder.request()
                    .selectors(DiscoverySelectors.selectClass(JupiterSample.class))
                    .build());
        }

        @org.junit.jupiter.api.Test
        void passes() {
            Assertions.assertEquals(1, 1);
        }

        @org.junit.jupiter.api.Test
        void fails() {
            Assertions.assertEquals(1, 2);
        }
    }
}
