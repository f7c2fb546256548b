package judgeharness;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * The tests for JUnit 5. The cases of a parameterized or repeated test, or of a factory, are known
 * only once it runs. They go by their numbers, since their names may have secret values in them.
 */
final class JupiterTests implements TestExecutionListener {
    private final Reporter reporter;
    private final Launcher launcher = LauncherFactory.create(
        LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .enablePostDiscoveryFilterAutoRegistration(false)
            .enableLauncherSessionListenerAutoRegistration(false)
            .enableLauncherDiscoveryListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build());

    /** Of classes, methods and cases. */
    private final Map<UniqueId, String> ids = new HashMap<>();

    /** The id of each method, and of each case, leads to the method. */
    private final Map<String, Method> methods = new HashMap<>();

    private final Map<TestIdentifier, List<String>> listedCases = new LinkedHashMap<>();
    private TestPlan plan;

    private JupiterTests(Reporter reporter) {
        this.reporter = reporter;
    }

    static void listOrRun(Reporter reporter, List<Class<?>> classes) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Class<?> type : classes) {
            selectors.add(DiscoverySelectors.selectClass(type));
        }
        JupiterTests tests = new JupiterTests(reporter);
        tests.discover(selectors);
        for (TestIdentifier engine : tests.plan.getRoots()) {
            tests.nameChildren(engine, null);
        }
        if (reporter.onlyLists()) {
            tests.list();
        } else {
            tests.runAwaited();
        }
    }

    private void discover(List<DiscoverySelector> selectors) {
        plan = launcher.discover(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .build());
    }

    private void nameChildren(TestIdentifier parent, String parentId) {
        for (TestIdentifier child : plan.getChildren(parent)) {
            Method method = methodOf(child);
            String id;
            if (method != null) {
                id = parentId + "::" + method.getName() + distinguish(parent, method);
                methods.put(id, method);
                listedCases.put(child, new ArrayList<>());
            } else {
                Class<?> type = ((ClassSource) child.getSource().orElseThrow()).getJavaClass();
                id = parentId == null ? reporter.index.idOf(type.getName())
                                      : parentId + "::" + type.getSimpleName();
            }
            ids.put(child.getUniqueIdObject(), id);
            nameChildren(child, id);
        }
    }

    private static Method methodOf(TestIdentifier node) {
        Object source = node.getSource().orElse(null);
        return source instanceof MethodSource ? ((MethodSource) source).getJavaMethod() : null;
    }

    /** The types of its parameters if another test of its class has its name. */
    private String distinguish(TestIdentifier parent, Method method) {
        if (method.getParameterCount() == 0) {
            return "";
        }
        for (TestIdentifier sibling : plan.getChildren(parent)) {
            Method other = methodOf(sibling);
            if (other != null && !other.equals(method)
                && other.getName().equals(method.getName())) {
                List<String> types = new ArrayList<>();
                for (Class<?> type : method.getParameterTypes()) {
                    types.add(type.getSimpleName());
                }
                return "(" + String.join(",", types) + ")";
            }
        }
        return "";
    }

    private void list() {
        List<DiscoverySelector> withCases = new ArrayList<>();
        listedCases.forEach((node, cases) -> {
            if (node.isContainer()) {
                withCases.add(DiscoverySelectors.selectUniqueId(node.getUniqueIdObject()));
            }
        });
        discover(withCases);
        launcher.execute(plan, this);
        listedCases.forEach((node, cases) -> {
            Method method = methodOf(node);
            DisplayName title = method.getAnnotation(DisplayName.class);
            for (String id : cases.isEmpty() ? List.of(idOf(node)) : cases) {
                reporter.list(id, method, title == null ? "" : title.value());
            }
        });
    }

    private void runAwaited() {
        List<DiscoverySelector> selectors = new ArrayList<>();
        boolean isWholePlan = true;
        for (TestIdentifier node : listedCases.keySet()) {
            List<String> awaited = reporter.awaitedIn(idOf(node));
            for (String id : awaited) {
                selectors.add(DiscoverySelectors.selectUniqueId(findCase(node, id)));
            }
            isWholePlan &= node.isTest() && !awaited.isEmpty();
        }
        if (!isWholePlan) {
            discover(selectors);
        }
        launcher.execute(plan, this);
    }

    /** `id` is the method's, followed by a number in brackets for each level of cases. */
    private UniqueId findCase(TestIdentifier method, String id) {
        UniqueId found = method.getUniqueIdObject();
        boolean isFactory = found.getLastSegment().getType().equals("test-factory");
        String[] numbers = id.substring(idOf(method).length()).replace("]", "").split("\\[");
        for (int level = 1; level < numbers.length; level++) {
            String kind = "test-template-invocation";
            if (isFactory) {
                kind = level + 1 < numbers.length ? "dynamic-container" : "dynamic-test";
            }
            found = found.append(kind, "#" + numbers[level]);
        }
        return found;
    }

    private String idOf(TestIdentifier node) {
        return ids.get(node.getUniqueIdObject());
    }

    /** A file's other classes have ids that begin with that of the class that it is named after. */
    private List<String> awaitedIn(TestIdentifier node) {
        if (methods.containsKey(idOf(node))) {
            return reporter.awaitedIn(idOf(node));
        }
        List<String> found = new ArrayList<>();
        for (TestIdentifier child : plan.getChildren(node)) {
            found.addAll(awaitedIn(child));
        }
        return found;
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier node) {
        UniqueId unique = node.getUniqueIdObject();
        String parentId = ids.get(unique.removeLastSegment());
        String id = parentId + "[" + unique.getLastSegment().getValue().substring(1) + "]";
        ids.put(unique, id);
        methods.put(id, methods.get(parentId));
        TestIdentifier method = node;
        while (!listedCases.containsKey(method)) {
            method = plan.getParent(method).orElseThrow();
        }
        if (node.isTest()) {
            listedCases.get(method).add(id);
        }
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        reporter.startGroup(awaitedIn(node));
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        reporter.skip(awaitedIn(node), reason);
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        String id = idOf(node);
        Throwable error = result.getThrowable().orElse(null);
        Missing change = methods.containsKey(id) ? reporter.index.causeOfChange(methods.get(id))
                                                 : null;
        boolean isAborted = result.getStatus() == TestExecutionResult.Status.ABORTED;
        if (reporter.onlyLists()) {
            if (node.isContainer() && error != null && !isAborted) {
                reporter.failToLoad(change != null ? change : error);
            }
        } else if (isAborted && change == null) {
            reporter.skip(awaitedIn(node), "an assumption failed");
        } else if (node.isTest() && reporter.awaits(id)) {
            String note = id.endsWith("]") ? "The case: " + node.getDisplayName() + "\n" : "";
            reporter.end(id, change != null ? change : error, note);
        } else if (node.isContainer() && error != null) {
            reporter.failGroup(awaitedIn(node), change != null ? change : error);
        }
    }
}
