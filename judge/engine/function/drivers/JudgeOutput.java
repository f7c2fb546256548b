import java.lang.reflect.Array;
import java.util.Collection;
import java.util.List;

/** Writes results, for JudgeDriver. A described type is written as in judge.yaml. */
final class JudgeOutput {
    final StringBuilder text = new StringBuilder();

    /** Between the parts of one result. The result of a method is all on one line. */
    private final char lineBreak;

    /** The function that gave the result, for messages. */
    private String name;

    JudgeOutput(char lineBreak) {
        this.lineBreak = lineBreak;
    }

    static void fail(String message) {
        System.out.flush();
        System.err.println(message);
        Runtime.getRuntime().halt(1);
    }

    static int dimensionsIn(String described) {
        int first = described.indexOf('[');
        if (first < 0) {
            return 0;
        }
        return first == described.lastIndexOf('[') ? 1 : 2;
    }

    static String scalarIn(String described) {
        int first = described.indexOf('[');
        return first < 0 ? described : described.substring(0, first);
    }

    void write(String function, Object result, String described)
            throws ReflectiveOperationException {
        name = function;
        String scalar = scalarIn(described);
        if (described.equals("void")) {
            text.append("null");
        } else if (JudgeNodes.isNode(described)) {
            writeNodes(JudgeNodes.flatten(result, described));
        } else if (described.endsWith("[*]")) {
            writeRows(cellsOf(result), scalar);
        } else if (described.endsWith("[][]")) {
            writeGrid(cellsOf(result), scalar);
        } else if (described.endsWith("[]")) {
            Object[] cells = cellsOf(result);
            text.append(cells.length);
            writeCells(cells, scalar, lineBreak);
        } else {
            writeCell(result, scalar);
        }
        text.append('\n');
    }

    private Object present(Object value) {
        if (value == null) {
            fail(name + " returned null where a value is expected");
        }
        return value;
    }

    private Object[] cellsOf(Object row) {
        if (present(row) instanceof Collection) {
            return ((Collection<?>) row).toArray();
        }
        Object[] cells = new Object[Array.getLength(row)];
        for (int index = 0; index < cells.length; index++) {
            cells[index] = Array.get(row, index);
        }
        return cells;
    }

    private void writeNodes(List<Object> places) {
        if (places == null) {
            text.append("cycle");
            return;
        }
        text.append(places.size());
        for (int index = 0; index < places.size(); index++) {
            text.append(index > 0 ? ' ' : lineBreak).append(places.get(index));
        }
    }

    private void writeRows(Object[] rows, String scalar) {
        text.append(rows.length);
        for (Object row : rows) {
            Object[] cells = cellsOf(row);
            text.append(lineBreak).append(cells.length);
            writeCells(cells, scalar, ' ');
        }
    }

    private void writeGrid(Object[] rows, String scalar) {
        int width = rows.length > 0 ? cellsOf(rows[0]).length : 0;
        text.append(rows.length).append(' ').append(width);
        for (Object row : rows) {
            Object[] cells = cellsOf(row);
            if (cells.length != width) {
                fail(name + " returned rows of different lengths");
            }
            writeCells(cells, scalar, lineBreak);
        }
    }

    private void writeCells(Object[] cells, String scalar, char before) {
        for (int index = 0; index < cells.length; index++) {
            text.append(index > 0 ? ' ' : before);
            writeCell(cells[index], scalar);
        }
    }

    private void writeCell(Object cell, String scalar) {
        if (!scalar.equals("text") && !scalar.equals("char")) {
            text.append(present(cell));
            return;
        }
        text.append('"');
        for (char letter : present(cell).toString().toCharArray()) {
            if (letter == '"' || letter == '\\') {
                text.append('\\').append(letter);
            } else if (letter == '\n') {
                text.append("\\n");
            } else if (letter < ' ') {
                text.append("\\x").append(letter / 16).append(Character.forDigit(letter % 16, 16));
            } else {
                text.append(letter);
            }
        }
        text.append('"');
    }
}
