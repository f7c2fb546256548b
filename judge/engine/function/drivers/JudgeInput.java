import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;

/** Reads values of the types that the author has declared, for JudgeDriver. */
final class JudgeInput {
    private static final byte[] buffer = new byte[1 << 16];
    private static int length;
    private static int next;
    private static byte[] token = new byte[64];

    private JudgeInput() {}

    static Object[] readArguments(Type[] declared, String[] described)
            throws IOException, ReflectiveOperationException {
        Object[] values = new Object[declared.length];
        for (int index = 0; index < declared.length; index++) {
            int[] sizes = new int[JudgeOutput.dimensionsIn(described[index])];
            String[] parts = described[index].split("]");
            for (int level = 0; level < sizes.length; level++) {
                String fixed = parts[level].substring(parts[level].indexOf('[') + 1);
                sizes[level] = fixed.isEmpty() ? (int) readWhole() : Integer.parseInt(fixed);
            }
            String scalar = JudgeOutput.scalarIn(described[index]);
            values[index] = readCells(declared[index], scalar, sizes, 0);
        }
        return values;
    }

    /** Null unless it is an array or a list. */
    static Type elementOf(Type type) {
        if (type instanceof ParameterizedType) {
            Type element = ((ParameterizedType) type).getActualTypeArguments()[0];
            return element instanceof WildcardType
                    ? ((WildcardType) element).getUpperBounds()[0] : element;
        }
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        }
        return type instanceof Class ? ((Class<?>) type).getComponentType() : null;
    }

    static int dimensionsOf(Type type) {
        return elementOf(type) == null ? 0 : 1 + dimensionsOf(elementOf(type));
    }

    private static Class<?> classOf(Type type) {
        return (Class<?>) (type instanceof ParameterizedType
                ? ((ParameterizedType) type).getRawType() : type);
    }

    private static Object readCells(Type type, String scalar, int[] sizes, int level)
            throws IOException, ReflectiveOperationException {
        if (level == sizes.length) {
            return readCell(type, scalar);
        }
        Type element = elementOf(type);
        if (type instanceof ParameterizedType) {
            List<Object> list = classOf(type) == LinkedList.class
                    ? new LinkedList<>() : new ArrayList<>(sizes[level]);
            while (list.size() < sizes[level]) {
                list.add(readCells(element, scalar, sizes, level + 1));
            }
            return list;
        }
        Object array = Array.newInstance(classOf(element), sizes[level]);
        for (int index = 0; index < sizes[level]; index++) {
            if (array instanceof int[]) {
                ((int[]) array)[index] = (int) readWhole();
            } else if (array instanceof long[]) {
                ((long[]) array)[index] = readWhole();
            } else {
                Array.set(array, index, readCells(element, scalar, sizes, level + 1));
            }
        }
        return array;
    }

    private static Object readCell(Type type, String scalar)
            throws IOException, ReflectiveOperationException {
        if (type == String.class) {
            return readString(scalar);
        } else if (type == char.class || type == Character.class) {
            return readString(scalar).charAt(0);
        } else if (JudgeNodes.isNode(scalar)) {
            return readNodes(classOf(type), scalar);
        } else if (type == boolean.class || type == Boolean.class) {
            return readToken().equals("true");
        } else if (type == double.class || type == Double.class) {
            return Double.parseDouble(readToken());
        } else if (type == long.class || type == Long.class) {
            return readWhole();
        } else if (type == short.class) {
            return (short) readWhole();
        } else if (type == byte.class) {
            return (byte) readWhole();
        }
        return (int) readWhole();
    }

    private static Object readNodes(Class<?> type, String kind)
            throws IOException, ReflectiveOperationException {
        Integer[] places = new Integer[(int) readWhole()];
        for (int index = 0; index < places.length; index++) {
            String word = readToken();
            places[index] = word.equals("null") ? null : Integer.valueOf(word);
        }
        return JudgeNodes.link(type, kind, places);
    }

    private static int readByte() throws IOException {
        if (next >= length) {
            length = System.in.read(buffer);
            next = 0;
        }
        return next < length ? buffer[next++] & 0xff : -1;
    }

    private static int startToken() throws IOException {
        int first = readByte();
        while (first >= 0 && first <= ' ') {
            first = readByte();
        }
        if (first < 0) {
            JudgeOutput.fail("the input ends before all the parameters are read");
        }
        return first;
    }

    static long readWhole() throws IOException {
        int first = startToken();
        long value = 0;
        for (int digit = first < '0' ? readByte() : first; digit > ' '; digit = readByte()) {
            value = 10 * value + (digit - '0');
        }
        return first == '-' ? -value : value;
    }

    private static void store(int index, int letter) {
        if (index == token.length) {
            token = Arrays.copyOf(token, 2 * index);
        }
        token[index] = (byte) letter;
    }

    static String readToken() throws IOException {
        int count = 0;
        for (int letter = startToken(); letter > ' '; letter = readByte()) {
            store(count++, letter);
        }
        return new String(token, 0, count, StandardCharsets.UTF_8);
    }

    private static String readString(String scalar) throws IOException {
        if (scalar.equals("string")) {
            return readToken();
        }
        startToken();
        int count = 0;
        for (int letter = readByte(); letter >= 0 && letter != '"'; letter = readByte()) {
            store(count++, letter == '\\' ? readByte() : letter);
        }
        return new String(token, 0, count, StandardCharsets.UTF_8);
    }
}
