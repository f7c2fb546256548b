import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the parameters, calls the author's method and prints its result. The judge fills in the
 * constants, which driver.h explains. A type is written as in judge.yaml. Lambdas and + on strings
 * are kept off the usual path, since the first use of either costs some 30 ms.
 */
final class JudgeDriver {
    private static final String OWNER = "{{owner}}";
    private static final String NAME = "{{name}}";
    private static final String PARAMETERS = "{{parameters}}";
    private static final String RESULT = "{{result}}";
    private static final String CHANGED = "{{changed}}";
    private static final String METHODS = "{{methods}}";

    private static final List<String> OWN_CLASSES =
            Arrays.asList("JudgeDriver", "JudgeInput", "JudgeNodes", "JudgeOutput");

    private final Method method;
    private final String result;
    private final String[] parameters;

    /** One method of the author's, with its described types. */
    private JudgeDriver(Class<?> owner, String name, String result, String[] parameters) {
        this.method = findMethod(owner, name, parameters);
        this.result = result;
        this.parameters = parameters;
    }

    public static void main(String[] arguments) throws IOException {
        PrintStream output = System.out;
        System.setOut(new PrintStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)), false));
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                JudgeOutput.fail("the code called exit before the function returned");
            }
        });
        JudgeOutput results = new JudgeOutput(METHODS.isEmpty() ? '\n' : ' ');
        try {
            String[] parameters = PARAMETERS.isEmpty() ? new String[0] : PARAMETERS.split(" ");
            if (METHODS.isEmpty()) {
                runFunction(Class.forName(OWNER), parameters, results);
            } else {
                runCalls(Class.forName(OWNER), parameters, results);
            }
        } catch (InvocationTargetException wrapper) {
            report(wrapper.getCause());
        } catch (NoSuchFieldException missing) {
            JudgeOutput.fail(missing.getMessage());
        } catch (Exception | Error error) {
            report(error);
        }
        System.out.flush();
        output.write(results.text.toString().getBytes(StandardCharsets.UTF_8));
        output.flush();
        Runtime.getRuntime().halt(0);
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
                || OWN_CLASSES.contains(frames[count - 1].getClassName()))) {
            count--;
        }
        error.setStackTrace(Arrays.copyOf(frames, count));
    }

    private static void runFunction(Class<?> owner, String[] parameters, JudgeOutput results)
            throws Exception {
        JudgeDriver function = new JudgeDriver(owner, NAME, RESULT, parameters);
        boolean isStatic = Modifier.isStatic(function.method.getModifiers());
        function.call(isStatic ? null : make(owner), Integer.parseInt(CHANGED), results);
    }

    private static void runCalls(Class<?> owner, String[] parameters, JudgeOutput results)
            throws Exception {
        Map<String, JudgeDriver> methods = new HashMap<>();
        for (String line : METHODS.split(";")) {
            String[] words = line.split(" ");
            String[] types = Arrays.copyOfRange(words, 3, words.length);
            methods.put(words[0], new JudgeDriver(owner, words[1], words[2], types));
        }
        Constructor<?> constructor = findClosest(owner.getDeclaredConstructors(), null, parameters);
        if (constructor == null) {
            JudgeOutput.fail(NAME + " needs a constructor that takes (" + PARAMETERS + ")");
        }
        Object instance = constructor.newInstance(
                JudgeInput.readArguments(constructor.getGenericParameterTypes(), parameters));
        for (long left = JudgeInput.readWhole(); left > 0; left--) {
            methods.get(JudgeInput.readToken()).call(instance, -1, results);
        }
    }

    private void call(Object instance, int changed, JudgeOutput results) throws Exception {
        Object[] values = JudgeInput.readArguments(method.getGenericParameterTypes(), parameters);
        Object returned = method.invoke(instance, values);
        results.write(method.getName(), changed < 0 ? returned : values[changed], result);
    }

    private static Object make(Class<?> owner) throws ReflectiveOperationException {
        for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0) {
                constructor.setAccessible(true);
                return constructor.newInstance();
            }
        }
        JudgeOutput.fail(
                OWNER + " needs a constructor without parameters, or " + NAME + " must be static");
        return null;
    }

    private static Method findMethod(Class<?> owner, String name, String[] wanted) {
        for (Class<?> base = owner; base != null; base = base.getSuperclass()) {
            Method method = findClosest(base.getDeclaredMethods(), name, wanted);
            if (method != null) {
                return method;
            }
        }
        JudgeOutput.fail(OWNER + " has no method " + name + "(" + String.join(", ", wanted) + ")");
        return null;
    }

    /**
     * Among overloads, one whose types are of the described kinds: the closest if there are
     * several, and null if there is none. A constructor is looked for without a name.
     */
    private static <T extends Executable> T findClosest(T[] all, String name, String[] wanted) {
        T best = null;
        int bestFit = 0;
        for (T overload : all) {
            Type[] types = overload.getGenericParameterTypes();
            boolean hasName = name == null || overload.getName().equals(name);
            int fit = hasName && types.length == wanted.length && canGiveResult(overload) ? 1 : 0;
            for (int index = 0; fit > 0 && index < types.length; index++) {
                fit *= fitOf(types[index], wanted[index]);
            }
            if (fit > bestFit) {
                best = overload;
                bestFit = fit;
            }
        }
        if (best != null) {
            best.setAccessible(true);
        }
        return best;
    }

    /** A function's overload must be void just if the described one is. */
    private static boolean canGiveResult(Executable overload) {
        if (!METHODS.isEmpty()) {
            return true;
        }
        return (((Method) overload).getReturnType() != void.class) == CHANGED.equals("-1");
    }

    /** 2 for the described type itself, 1 for another size of integer or a char, otherwise 0. */
    private static int fitOf(Type type, String wanted) {
        if (JudgeInput.dimensionsOf(type) != JudgeOutput.dimensionsIn(wanted)) {
            return 0;
        }
        while (JudgeInput.elementOf(type) != null) {
            type = JudgeInput.elementOf(type);
        }
        String scalar = JudgeOutput.scalarIn(wanted).replace("text", "string");
        if (JudgeNodes.isNode(scalar)) {
            return type.getTypeName().endsWith(scalar) ? 2 : 0;
        }
        String name = type.getTypeName().replace("java.lang.", "").toLowerCase();
        if (name.startsWith(scalar)) {
            return 2;
        }
        if (name.startsWith("char")) {
            return scalar.equals("string") ? 1 : 0;
        }
        boolean whole = Arrays.asList("byte", "short", "int", "integer", "long").contains(name);
        return whole && (scalar.equals("int") || scalar.equals("long")) ? 1 : 0;
    }
}
