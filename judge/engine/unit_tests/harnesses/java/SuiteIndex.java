package judgeharness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What SuiteCompiler has found out about the suite. Classes go by their binary names.
 *
 * <pre>
 * class    CLASS FILE
 * method   CLASS#NAME/PARAMETER-COUNT LINE
 * removed  CLASS NAME TEXT          it does not compile
 * changed  CLASS#NAME NAME TEXT     its declaration does not compile
 * warning  TEXT
 * </pre>
 */
final class SuiteIndex {
    static final String FILE_NAME = "judgeharness.index";

    final Map<String, String> files = new LinkedHashMap<>();
    final Map<String, Missing> removedClasses = new LinkedHashMap<>();
    final List<String> warnings;
    private final Map<String, String> lines = new HashMap<>();
    private final Map<String, Missing> changedMethods = new HashMap<>();

    SuiteIndex() throws IOException {
        String text;
        try (InputStream stream = ClassLoader.getSystemResourceAsStream(FILE_NAME)) {
            text = new String(stream.readAllBytes(), UTF_8);
        }
        for (String[] row : Fields.select(text, "class")) {
            files.put(row[0], row[1]);
        }
        for (String[] row : Fields.select(text, "method")) {
            lines.put(row[0], row[1]);
        }
        for (String[] row : Fields.select(text, "removed")) {
            removedClasses.put(row[0], new Missing(row[1], row[2]));
        }
        for (String[] row : Fields.select(text, "changed")) {
            changedMethods.put(row[0], new Missing(row[1], row[2]));
        }
        warnings = Fields.values(text, "warning");
    }

    /** The start of its tests' ids: its file, and its name unless the file's says that. */
    String idOf(String className) {
        String file = files.get(className);
        StringBuilder id = new StringBuilder(file);
        String[] parts = className.substring(className.lastIndexOf('.') + 1).split("\\$");
        for (int index = 0; index < parts.length; index++) {
            if (index > 0 || !("/" + file).endsWith("/" + parts[0] + ".java")) {
                id.append("::").append(parts[index]);
            }
        }
        return id.toString();
    }

    /** The file and the place. A test that a library defines counts as its class's file's. */
    String[] locate(Method method, String id) {
        String line = lines.get(keyOf(method) + "/" + method.getParameterCount());
        if (line == null) {
            return new String[] {id.substring(0, id.indexOf("::")), "0"};
        }
        String file = files.get(method.getDeclaringClass().getName());
        return new String[] {file, line + ":" + method.getName()};
    }

    /** Null if its declaration is as the teacher wrote it. */
    Missing causeOfChange(Method method) {
        return changedMethods.get(keyOf(method));
    }

    private static String keyOf(Method method) {
        return method.getDeclaringClass().getName() + "#" + method.getName();
    }
}
