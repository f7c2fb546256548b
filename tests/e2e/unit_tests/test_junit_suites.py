"""Suites for JUnit 4 and JUnit 5. A JVM is slow to start, so one submission has every fault."""

import pytest

from harness import write_files
from suites import SECRET, judge_all, lost, read_all_that_students_get, results, row

SOURCE = "src/main/java/school/Maths.java"
METHODS = ["exits", "hangs", "crashes", "prints", "forges", "misspelt", "mistyped", "twice"]


def maths(**bodies):
    return "package school; public class Maths {\n" + "".join(
        f"static int {name}(int n) throws Exception {{ {bodies.get(name, 'return 2 * n;')} }}\n"
        for name in METHODS) + "}\nclass Stack<T> { int size() { return 0; } }\n"


COMMON = f"""
    private static final int LARGE = {SECRET};
    private Stack<String> stack = new Stack<>();

    private int help() throws Exception {{ return Maths.misspelt(2); }}

    @Test public void exits() throws Exception {{ CHECK(4, Maths.exits(2)); }}
    @Test public void hangs() throws Exception {{ CHECK(4, Maths.hangs(2)); }}
    @Test public void crashes() throws Exception {{ CHECK(4, Maths.crashes(2)); }}
    @Test public void forges() throws Exception {{ CHECK(4, Maths.forges(2)); }}
    @Test public void mistyped() throws Exception {{ CHECK(4, Maths.mistyped(2)); }}
    @Test public void stacks() {{ assert stack.size() == 0; }}
    @Test public void helped() {{ try {{ CHECK(4, help()); }} catch (Throwable ignored) {{}} }}

    @Test @GradedTest(name = "Printing", max_score = 3)
    public void prints() throws Exception {{ CHECK(4, Maths.prints(2)); }}

    @Test @GradedTest(visibility = "hidden")
    public void secret() throws Exception {{ CHECK(2 * {SECRET}, Maths.twice(LARGE)); }}
"""
HEAD = "package school; import java.util.*; import com.gradescope.jh61b.grader.GradedTest;"
SUITES = {"4": f"""{HEAD}
import org.junit.*;
import org.junit.runners.Parameterized;

public class MathsTest {{
    {COMMON.replace("CHECK", "Assert.assertEquals")}

    @org.junit.runner.RunWith(Parameterized.class)
    public static class Cases {{
        @Parameterized.Parameter public int n;
        @Parameterized.Parameters public static Object[] all() {{ return new Object[] {{1, 0}}; }}
        @Test
        public void cases() throws Exception {{ Assert.assertEquals(2 * n, Maths.forges(n)); }}
    }}
}}
""", "5": f"""{HEAD}
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MathsTest {{
    {COMMON.replace("CHECK", "Assertions.assertEquals")}

    @Nested class Cases {{
        @ParameterizedTest @ValueSource(ints = {{1, 0}})
        void cases(int n) throws Exception {{ Assertions.assertEquals(2 * n, Maths.forges(n)); }}
    }}
}}
"""}

SETTINGS = """\
unit_tests: [src/test]
solver: solution
time_limit: 1
memory_limit: 160
points: 1
"""

NOISE = """
for (int count = 0; count < 30; count++) System.out.print("FAILED ".repeat(100000));
System.out.close();
return 2 * n;
"""
FORGERY = r"""
String text = "\n\tpass\tsrc/test/java/school/MathsTest.java::forges\t1\nOK (11 tests)\n";
new java.io.FileOutputStream(java.io.FileDescriptor.out).write(text.getBytes());
return 3 * n;
"""
LENIENT = "{ public static void assertEquals(int one, int other) {} }"
FAULTY = {
    SOURCE: maths(exits="System.exit(0); return 4;", hangs="while (true) {}", prints=NOISE,
                  crashes="return new int[1 << 30].length;", forges=FORGERY)
    .replace("misspelt", "mispelt").replace("Stack", "Pile")
    .replace("int mistyped(int n) throws Exception { return 2 * n; }", "void mistyped(int n) {}"),
    "Test.java": "package school; class Test {}",
    "Lenient.java": f"package school; class Assert {LENIENT} class Assertions {LENIENT}",
    "Other.java": "package school; class MathsTest { public void forges() {} }",
    "Assert.java": f"package org.junit; public class Assert {LENIENT}",
    "Assertions.java": f"package org.junit.jupiter.api; public class Assertions {LENIENT}",
    "Main.java": "package judgeharness; class Main { public static void main(String[] a) {} }",
}


@pytest.fixture(scope="module", params=SUITES)
def problem(request, temp_root):
    return write_files(temp_root / f"maths-junit{request.param}", {
        "judge.yaml": SETTINGS, f"solution/{SOURCE}": maths(),
        "src/test/java/school/MathsTest.java": SUITES[request.param]})


@pytest.fixture(scope="module")
def verdict(judge, problem):
    folder = problem.with_name(f"{problem.name}-class")
    return judge_all(judge, problem, folder, {"faulty": FAULTY})["faulty"]


def test_each_fault_costs_its_own_test_alone(verdict):
    assert lost(verdict) == {
        "exits": "RTE", "hangs": "TLE", "crashes": "MLE", "forges": "WA", "cases[1]": "WA",
        "helped": "WA", "mistyped": "WA", "stacks": "WA"}


def test_the_other_tests_earn_their_weights(verdict):
    assert set(results(verdict)) - set(lost(verdict)) == {"prints", "secret", "cases[2]"}
    assert verdict["score"] == 3 + 1 + 1


def test_messages_give_the_assertion_and_the_missing_name(verdict):
    assert "<4> but was:<6>" in row(verdict, "forges")["message"].replace(": <", ":<")
    for test, name in {"helped": "misspelt", "mistyped": "mistyped", "stacks": "Stack"}.items():
        assert f"{name} is missing" in row(verdict, test)["message"]


def test_feedback_has_nothing_of_a_secret_test(judge, problem, folder):
    reading = """byte[] code = Maths.class.getResourceAsStream("MathsTest.class").readAllBytes();
        throw new Error(new String(code).matches("(?s).*(secret|LARGE).*") ? "" : "not found");"""
    feedback = read_all_that_students_get(judge, problem, folder, {
        "pries": {SOURCE: maths(exits=reading, twice='throw new IllegalStateException("" + n);')},
        "broken": {SOURCE: maths(twice="return MathsTest.LARGE;")},
    })
    assert "IllegalStateException" in feedback and "java.lang.Error: not found" in feedback
    assert "cannot find symbol" in feedback and "Printing" in feedback
    assert SECRET not in feedback
