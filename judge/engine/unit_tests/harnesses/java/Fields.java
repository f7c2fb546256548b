package judgeharness;

import java.util.ArrayList;
import java.util.List;

/** Lines of fields with tabs between them, as harness_run.h describes. */
final class Fields {
    private static final String PLAIN = "\\\t\n\r";
    private static final String ESCAPED = "\\tnr";
    static final int MAX_FIELD_CHARS = 4000;

    private Fields() {}

    static String join(String... fields) {
        StringBuilder line = new StringBuilder();
        for (String field : fields) {
            for (int at = 0; at < Math.min(field.length(), MAX_FIELD_CHARS); at++) {
                int special = PLAIN.indexOf(field.charAt(at));
                if (special >= 0) {
                    line.append('\\').append(ESCAPED.charAt(special));
                } else if (field.charAt(at) != 0) {
                    line.append(field.charAt(at));
                }
            }
            line.append('\t');
        }
        line.setCharAt(line.length() - 1, '\n');
        return line.toString();
    }

    /** The fields after the first, of each line whose first is `kind`. */
    static List<String[]> select(String text, String kind) {
        List<String[]> rows = new ArrayList<>();
        for (String line : text.split("\n")) {
            if (line.startsWith(kind + "\t")) {
                String[] fields = line.substring(kind.length() + 1).split("\t", -1);
                for (int index = 0; index < fields.length; index++) {
                    fields[index] = unescape(fields[index]);
                }
                rows.add(fields);
            }
        }
        return rows;
    }

    /** The same, for lines that have one more field. */
    static List<String> values(String text, String kind) {
        List<String> values = new ArrayList<>();
        for (String[] fields : select(text, kind)) {
            values.add(fields[0]);
        }
        return values;
    }

    private static String unescape(String field) {
        StringBuilder plain = new StringBuilder();
        for (int at = 0; at < field.length(); at++) {
            char letter = field.charAt(at);
            if (letter == '\\') {
                letter = PLAIN.charAt(ESCAPED.indexOf(field.charAt(++at)));
            }
            plain.append(letter);
        }
        return plain.toString();
    }
}
