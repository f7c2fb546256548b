import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;

/**
 * Reads the parameters, calls the author's method and prints its result. The judge fills in the
 * constants. A type is written as in judge.yaml. Lambdas and + on strings are kept off the usual
 * path, since the first use of either costs some 30 ms.
 */
final class JudgeDriver {
    private static final String OWNER = "{{owner}}";
    private static final String NAME = "{{name}}";
    private static final String PARAMETERS = "{{parameters}}";
    private static final String RESULT = "{{result}}";

    private static final byte[] buffer = new byte[1 << 16];
    private static int length;
    private static int next;
    private static byte[] token = new byte[64];

    private JudgeDriver() {}

    public static void main(String[] arguments) throws IOException {
        PrintStream output = System.out;
        System.setOut(new PrintStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)), false));
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                fail("the code called exit before the function returned");
            }
        });
        StringBuilder text = new StringBuilder();
        try {
            format(call(), text);
        } catch (InvocationTargetException wrapper) {
            report(wrapper.getCause());
        } catch (Exception | Error error) {
            report(error);
        }
        System.out.flush();
        output.write(text.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        output.flush();
        Runtime.getRuntime().halt(0);
    }

    private static void fail(String message) {
        System.out.flush();
        System.err.println(message);
        Runtime.getRuntime().halt(1);
    }

    private static void report(Throwable error) {
        hideDriver(error);
        if (error.getCause() != null) {
            hideDriver(error.getCause());
        }
        System.out.flush();
        System.err.print("Exception in thread \"main\" ");
        error.printStackTrace();
        Runtime.getRuntime().halt(1);
    }

    private static void hideDriver(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int count = frames.length;
        while (count > 0 && (frames[count - 1].getModuleName() != null
                || frames[count - 1].getClassName().equals("JudgeDriver"))) {
            count--;
        }
        error.setStackTrace(Arrays.copyOf(frames, count));
    }

    private static Object call() throws Exception {
        Class<?> owner = Class.forName(OWNER);
        Method method = findMethod(owner);
        Type[] types = method.getGenericParameterTypes();
        Object[] values = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            int[] sizes = new int[dimensionsOf(types[index])];
            for (int level = 0; level < sizes.length; level++) {
                sizes[level] = (int) readWhole();
            }
            values[index] = read(types[index], sizes, 0);
        }
        method.setAccessible(true);
        return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : make(owner), values);
    }

    private static Object make(Class<?> owner) throws ReflectiveOperationException {
        for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0) {
                constructor.setAccessible(true);
                return constructor.newInstance();
            }
        }
        fail(OWNER + " needs a constructor without parameters, or " + NAME + " must be static");
        return null;
    }

    /** Among overloads, one whose types are of the described kinds: the closest if there are several. */
    private static Method findMethod(Class<?> owner) throws NoSuchMethodException {
        String[] wanted = PARAMETERS.split(" ");
        Method best = null;
        int bestFit = 0;
        for (Method method : owner.getDeclaredMethods()) {
            Type[] types = method.getGenericParameterTypes();
            int fit = method.getName().equals(NAME) && types.length == wanted.length ? 1 : 0;
            for (int index = 0; fit > 0 && index < types.length; index++) {
                fit *= fitOf(types[index], wanted[index]);
            }
            if (fit > 0 && method.getReturnType() != void.class && fit > bestFit) {
                best = method;
                bestFit = fit;
            }
        }
        if (best == null) {
            throw new NoSuchMethodException(NAME);
        }
        return best;
    }

    /** 2 for the described type itself, 1 for another size of integer or a char, otherwise 0. */
    private static int fitOf(Type type, String wanted) {
        if (dimensionsOf(type) != dimensionsIn(wanted)) {
            return 0;
        }
        while (elementOf(type) != null) {
            type = elementOf(type);
        }
        String name = type.getTypeName().replace("java.lang.", "").toLowerCase();
        if (name.startsWith(wanted.replace("[]", ""))) {
            return 2;
        }
        if (name.startsWith("char")) {
            return wanted.startsWith("string") ? 1 : 0;
        }
        boolean whole = Arrays.asList("byte", "short", "int", "integer", "long").contains(name);
        return whole && (wanted.startsWith("int") || wanted.startsWith("long")) ? 1 : 0;
    }

    private static int dimensionsIn(String described) {
        return (described.length() - described.replace("[]", "").length()) / 2;
    }

    /** Null unless it is an array or a list. */
    private static Type elementOf(Type type) {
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

    private static int dimensionsOf(Type type) {
        return elementOf(type) == null ? 0 : 1 + dimensionsOf(elementOf(type));
    }

    private static Class<?> classOf(Type type) {
        return (Class<?>) (type instanceof ParameterizedType
                ? ((ParameterizedType) type).getRawType() : type);
    }

    private static Object read(Type type, int[] sizes, int level) throws IOException {
        if (level == sizes.length) {
            return readCell(type);
        }
        Type element = elementOf(type);
        if (type instanceof ParameterizedType) {
            List<Object> list = classOf(type) == LinkedList.class
                    ? new LinkedList<>() : new ArrayList<>(sizes[level]);
            while (list.size() < sizes[level]) {
                list.add(read(element, sizes, level + 1));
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
                Array.set(array, index, read(element, sizes, level + 1));
            }
        }
        return array;
    }

    private static Object readCell(Type type) throws IOException {
        if (type == String.class) {
            return readToken();
        } else if (type == char.class || type == Character.class) {
            return readToken().charAt(0);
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
            fail("the input ends before all the parameters are read");
        }
        return first;
    }

    private static long readWhole() throws IOException {
        int first = startToken();
        long value = 0;
        for (int digit = first < '0' ? readByte() : first; digit > ' '; digit = readByte()) {
            value = 10 * value + (digit - '0');
        }
        return first == '-' ? -value : value;
    }

    private static String readToken() throws IOException {
        int count = 0;
        for (int letter = startToken(); letter > ' '; letter = readByte()) {
            if (count == token.length) {
                token = Arrays.copyOf(token, 2 * count);
            }
            token[count++] = (byte) letter;
        }
        return new String(token, 0, count, StandardCharsets.UTF_8);
    }

    private static Object present(Object value) {
        if (value == null) {
            fail(NAME + " returned null where a value is expected");
        }
        return value;
    }

    private static Object[] cellsOf(Object row) {
        if (present(row) instanceof Collection) {
            return ((Collection<?>) row).toArray();
        }
        Object[] cells = new Object[Array.getLength(row)];
        for (int index = 0; index < cells.length; index++) {
            cells[index] = Array.get(row, index);
        }
        return cells;
    }

    private static void format(Object result, StringBuilder text) {
        int dimensions = dimensionsIn(RESULT);
        if (dimensions == 0) {
            text.append(present(result));
            return;
        }
        Object[] rows = dimensions == 2 ? cellsOf(result) : new Object[] {result};
        int width = rows.length > 0 ? cellsOf(rows[0]).length : 0;
        if (dimensions == 2) {
            text.append(rows.length).append(' ');
        }
        text.append(width);
        for (Object row : rows) {
            Object[] cells = cellsOf(row);
            if (cells.length != width) {
                fail(NAME + " returned rows of different lengths");
            }
            for (int index = 0; index < width; index++) {
                text.append(index > 0 ? ' ' : '\n').append(present(cells[index]));
            }
        }
    }
}
