import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.tools.javac.Main;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Compiles a sample a few times, and then opens the fork point. Each copy goes on from there, and is
 * javac for one program: its arguments come on standard input, each ended by a NUL.
 *
 * <p>Its own arguments are the fork point, and the paths for {program} and {work}.
 */
public final class JavacServer {
    private static final int ROUNDS = 4;
    private static final String SAMPLE =
        "import java.io.*; import java.util.*; import java.util.stream.*;\n"
        + "public class Sample {\n"
        + "    enum Kind { ONE, TWO }\n"
        + "    static class Pair<T> implements Comparable<Pair<T>> {\n"
        + "        final T value; int count;\n"
        + "        Pair(T value) { this.value = value; }\n"
        + "        @Override public int compareTo(Pair<T> other) { return count - other.count; }\n"
        + "    }\n"
        + "    public static void main(String[] arguments) throws IOException {\n"
        + "        Scanner input = new Scanner(new InputStreamReader(System.in));\n"
        + "        Map<String, List<Long>> lists = new HashMap<>();\n"
        + "        long[][] table = new long[input.nextInt()][2];\n"
        + "        for (int at = 0; at < table.length; at++) {\n"
        + "            table[at][0] += Math.max(input.nextLong(), at % 2 == 0 ? 1 : -1);\n"
        + "            lists.computeIfAbsent(input.next(), key -> new ArrayList<>()).add(1L);\n"
        + "        }\n"
        + "        for (String key : lists.keySet()) {\n"
        + "            switch (Kind.valueOf(key.trim())) { case ONE: continue; default: break; }\n"
        + "            System.out.println(\"of \" + key + new Pair<>(key).count);\n"
        + "        }\n"
        + "        try (PrintWriter output = new PrintWriter(System.out)) {\n"
        + "            output.printf(\"%d%n\", Stream.of(table).mapToInt(row -> 1).sum());\n"
        + "        } catch (RuntimeException error) { throw new IOException(error); }\n"
        + "    }\n"
        + "}\n";

    private JavacServer() {}

    public static void main(String[] paths) throws IOException {
        Files.writeString(Path.of("Sample.java"), SAMPLE);
        String[] sample = {"-encoding", "UTF-8", "-proc:none", "-d", ".", "Sample.java"};
        for (int round = 0; round < ROUNDS; round++) {
            if (Main.compile(sample, new PrintWriter(Writer.nullWriter())) != 0) {
                throw new IOException("the sample does not compile");
            }
        }
        System.gc();
        try {
            new FileInputStream(paths[0]).close();
        } catch (FileNotFoundException expected) {
            compile(paths[1], paths[2]);
        }
    }

    private static void compile(String programArea, String workArea) throws IOException {
        // As javac's own launcher does.
        System.setProperty("env.class.path", System.getenv().getOrDefault("CLASSPATH", "."));
        String arguments = new String(System.in.readAllBytes(), UTF_8)
            .replace("{program}", programArea).replace("{work}", workArea);
        int status = Main.compile(arguments.split("\0"));
        System.out.flush();
        System.err.flush();
        Runtime.getRuntime().halt(status);
    }
}
