package judgeharness;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import junit.framework.TestCase;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.experimental.theories.Theory;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.model.TestClass;

/** One class's tests for JUnit 4 or 3. A Suite has none: its classes are run by themselves. */
final class Junit4Tests extends RunListener {
    private final Reporter reporter;
    private final Class<?> type;
    private final Map<String, Method> methods;
    private final String classId;
    private final Map<String, Method> methodsById = new LinkedHashMap<>();
    private final Map<String, Integer> caseCounts = new HashMap<>();

    /** The cases of a method may have the same description. They then run in this order. */
    private final Map<Description, List<String>> ids = new HashMap<>();

    private String runningId;
    private Throwable error;
    private boolean isSkipped;

    private Junit4Tests(Reporter reporter, Class<?> type, Map<String, Method> methods) {
        this.reporter = reporter;
        this.type = type;
        this.methods = methods;
        classId = reporter.index.idOf(type.getName());
    }

    static void listOrRun(Reporter reporter, Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers())) {
            return;
        }
        Map<String, Method> methods = findTestMethods(type);
        if (!methods.isEmpty()) {
            new Junit4Tests(reporter, type, methods).listOrRun();
            reporter.sendPass();
        } else if (reporter.onlyLists() && type.isAnnotationPresent(RunWith.class)
                   && hasClassFixture(type)) {
            reporter.warn(type.getName() + " has no tests of its own, so its set-up is not run");
        }
    }

    private static boolean hasClassFixture(Class<?> type) {
        TestClass members = new TestClass(type);
        return !members.getAnnotatedMethods(BeforeClass.class).isEmpty()
            || !members.getAnnotatedFields(ClassRule.class).isEmpty();
    }

    private static Map<String, Method> findTestMethods(Class<?> type) {
        Map<String, Method> methods = new LinkedHashMap<>();
        boolean isTestCase = TestCase.class.isAssignableFrom(type);
        for (Class<?> owner = type; owner != null && owner != Object.class;
             owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (isAnnotated(method) || isTestCase && isNamedAsTest(method)) {
                    methods.putIfAbsent(method.getName(), method);
                }
            }
        }
        return methods;
    }

    private static boolean isAnnotated(Method method) {
        for (Annotation annotation : method.getAnnotations()) {
            if (annotation instanceof Test || annotation instanceof Theory) {
                return true;
            }
        }
        return false;
    }

    private static boolean isNamedAsTest(Method method) {
        return method.getName().startsWith("test") && method.getParameterCount() == 0
            && method.getReturnType() == void.class;
    }

    private List<String> awaited() {
        List<String> found = new ArrayList<>();
        for (String name : methods.keySet()) {
            found.addAll(reporter.awaitedIn(classId + "::" + name));
        }
        return found;
    }

    private void listOrRun() {
        if (!reporter.onlyLists() && awaited().isEmpty()) {
            return;
        }
        if (type.isAnnotationPresent(Ignore.class)) {
            listOrSkipIgnored();
            return;
        }
        reporter.startGroup(awaited());
        Runner runner = Request.aClass(type).getRunner();
        if (runner instanceof ErrorReportingRunner) {
            run(runner);
            return;
        }
        nameTests(runner.getDescription());
        if (reporter.onlyLists()) {
            list();
        } else if (keepAwaited(runner)) {
            run(runner);
        }
    }

    private void listOrSkipIgnored() {
        if (reporter.onlyLists()) {
            methods.forEach((name, method) -> reporter.list(classId + "::" + name, method, ""));
        }
        reporter.skip(awaited(), "@Ignore");
    }

    /** A case goes by its number, since its name may have a secret value in it. */
    private void nameTests(Description description) {
        for (Description child : description.getChildren()) {
            nameTests(child);
        }
        String fullName = description.getMethodName();
        if (!description.isTest() || fullName == null
            || !description.getClassName().equals(type.getName())) {
            return;
        }
        String name = fullName.split("[\\[( ]", 2)[0];
        if (methods.containsKey(name)) {
            String id = classId + "::" + name;
            if (!name.equals(fullName)) {
                caseCounts.put(name, caseCounts.getOrDefault(name, 0) + 1);
                id += "[" + caseCounts.get(name) + "]";
            }
            ids.putIfAbsent(description, new ArrayList<>());
            ids.get(description).add(id);
            methodsById.put(id, methods.get(name));
        }
    }

    private void list() {
        methodsById.forEach((id, method) -> reporter.list(id, method, ""));
        for (Method method : methods.values()) {
            if (!methodsById.containsValue(method)) {
                reporter.warn(classId + "::" + method.getName() + " is not run by JUnit");
            }
        }
    }

    /** Returns false if there are none. */
    private boolean keepAwaited(Runner runner) {
        try {
            new Filter() {
                @Override
                public boolean shouldRun(Description description) {
                    return hasAwaited(description);
                }

                @Override
                public String describe() {
                    return "the tests that the judge asks for";
                }
            }.apply(runner);
            return true;
        } catch (NoTestsRemainException none) {
            return false;
        }
    }

    private boolean hasAwaited(Description description) {
        for (String id : ids.getOrDefault(description, List.of())) {
            if (reporter.awaits(id)) {
                return true;
            }
        }
        for (Description child : description.getChildren()) {
            if (hasAwaited(child)) {
                return true;
            }
        }
        return false;
    }

    private void run(Runner runner) {
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(this);
        runner.run(notifier);
    }

    /** Null for a test that the judge did not ask for. */
    private String takeId(Description description) {
        List<String> remaining = ids.getOrDefault(description, List.of());
        String id = remaining.isEmpty() ? null : remaining.remove(0);
        return reporter.awaits(id) ? id : null;
    }

    @Override
    public void testStarted(Description description) {
        runningId = takeId(description);
        error = null;
        isSkipped = false;
        if (runningId != null) {
            reporter.start(runningId);
        }
    }

    @Override
    public void testFailure(org.junit.runner.notification.Failure failure) {
        if (runningId != null) {
            error = error == null ? failure.getException() : error;
        } else if (reporter.onlyLists()) {
            reporter.failToLoad(failure.getException());
        } else if (!ids.containsKey(failure.getDescription())) {
            reporter.failGroup(awaited(), failure.getException());
        }
    }

    @Override
    public void testAssumptionFailure(org.junit.runner.notification.Failure failure) {
        isSkipped = true;
        if (runningId == null && !ids.containsKey(failure.getDescription())) {
            reporter.skip(awaited(), failure.getMessage());
        }
    }

    @Override
    public void testIgnored(Description description) {
        String id = takeId(description);
        if (id != null) {
            reporter.skip(List.of(id), "@Ignore");
        }
    }

    @Override
    public void testFinished(Description description) {
        String id = runningId;
        runningId = null;
        if (id == null) {
            return;
        }
        Missing change = reporter.index.causeOfChange(methodsById.get(id));
        if (isSkipped && error == null && change == null) {
            reporter.skip(List.of(id), "an assumption failed");
            return;
        }
        String note = id.endsWith("]") ? "The case: " + description.getMethodName() + "\n" : "";
        reporter.end(id, change != null ? change : error, note);
    }
}
