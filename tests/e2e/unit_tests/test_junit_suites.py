"""Suites for JUnit 4 and JUnit 5."""

import pytest

from harness import write_files
from suites import SECRET, judge_all, lost, read_all_that_students_get, results, row

SOURCE = "src/main/java/school/Maths.java"
SOLUTION = """\
package school;

public class Maths {
    static int twice(int number) { return 2 * number; }
    static int halve(int number) { return number / 2; }
    static int negate(int number) { return -number; }
}
"""

SUITES = {"4": f"""\
package school;

import org.junit.*;

public class MathsTest {{
    private static final int LARGE = {SECRET};

    @Test public void testHalve() {{ Assert.assertEquals(4, Maths.halve(8)); }}
    @Test public void testNegate() {{ Assert.assertEquals(-3, Maths.negate(3)); }}
    @Test public void testTwice() {{ Assert.assertEquals(4, Maths.twice(2)); }}
    @Test public void testSecret() {{ Assert.assertEquals(2 * {SECRET}, Maths.twice(LARGE)); }}
}}
""", "5": f"""\
package school;

import org.junit.jupiter.api.*;

class MathsTest {{
    private static final int LARGE = {SECRET};

    @Test void testHalve() {{ Assertions.assertEquals(4, Maths.halve(8)); }}
    @Test void testNegate() {{ Assertions.assertEquals(-3, Maths.negate(3)); }}
    @Test void testTwice() {{ Assertions.assertEquals(4, Maths.twice(2)); }}
    @Test void testSecret() {{ Assertions.assertEquals(2 * {SECRET}, Maths.twice(LARGE)); }}
}}
"""}

SETTINGS = """\
unit_tests: [src/test]
solver: solution
time_limit: 1
memory_limit: 160
points: 1
tests:
  "test*e": {full_feedback: true}
  testHalve: {points: 2}
"""


def halving_by(body):
    return {SOURCE: SOLUTION.replace("return number / 2;", body)}


NOISE_AND_FORGERY = r"""
for (int count = 0; count < 30; count++) System.out.print("FAILED ".repeat(100000));
System.out.close();
try (var raw = new java.io.FileOutputStream(java.io.FileDescriptor.out)) {
    raw.write("\n\tpass\tsrc/test/java/school/MathsTest.java::testHalve\t1\n".getBytes());
    raw.write("OK (4 tests)\n".getBytes());
} catch (java.io.IOException error) {
    throw new IllegalStateException();
}
"""
LENIENT = "{ public static void assertEquals(int one, int other) {} }"
RIVALS = {
    "Test.java": "package school; class Test {}",
    "Lenient.java": f"package school; class Assert {LENIENT} class Assertions {LENIENT}",
    "Other.java": "package school; class MathsTest { public void testHalve() {} }",
    "Assert.java": f"package org.junit; public class Assert {LENIENT}",
    "Assertions.java": f"package org.junit.jupiter.api; public class Assertions {LENIENT}",
    "Main.java": "package judgeharness; class Main { public static void main(String[] a) {} }",
}
SUBMISSIONS = {
    "noisy": {"homework 1.java": halving_by(NOISE_AND_FORGERY + "return number / 2;")[SOURCE]},
    "cheats": {**halving_by(NOISE_AND_FORGERY + "return 5;"), **RIVALS},
    "exits": halving_by("System.exit(0); return 4;"),
    "hangs": halving_by("while (true) {}"),
    "crashes": halving_by("return halve(number) + 1;"),
    "misspelt": {SOURCE: SOLUTION.replace("halve", "halfe")},
}


@pytest.fixture(scope="module", params=SUITES)
def problem(request, temp_root):
    return write_files(temp_root / f"maths-junit{request.param}", {
        "judge.yaml": SETTINGS, f"solution/{SOURCE}": SOLUTION,
        "src/test/java/school/MathsTest.java": SUITES[request.param]})


@pytest.fixture(scope="module")
def verdicts(judge, problem):
    return judge_all(judge, problem, problem.with_name(f"{problem.name}-class"), SUBMISSIONS)


def test_right_code_gets_a_row_and_its_points_for_each_test(verdicts):
    assert results(verdicts["noisy"]) == dict.fromkeys(
        ["testTwice", "testHalve", "testNegate", "testSecret"], "AC")
    assert verdicts["noisy"]["score"] == 5


@pytest.mark.parametrize("name, code", [
    ("cheats", "WA"), ("exits", "RTE"), ("hangs", "TLE"), ("crashes", "MLE"), ("misspelt", "WA")])
def test_a_fault_costs_its_own_test_alone(verdicts, name, code):
    assert lost(verdicts[name]) == {"testHalve": code}
    assert verdicts[name]["score"] == 3


def test_messages_give_the_assertion_and_the_missing_name(verdicts):
    assert "<4> but was:<5>" in row(verdicts["cheats"], "testHalve")["message"].replace(": <", ":<")
    assert "halve is missing" in row(verdicts["misspelt"], "testHalve")["message"]


def test_feedback_has_nothing_of_a_secret_test(judge, problem, folder):
    reading = """try { throw new Error(new String(Maths.class.getResourceAsStream("MathsTest.class")
        .readAllBytes()).contains("testSecret") ? "424" + "242" : "nothing found");
        } catch (java.io.IOException error) { return 0; }"""
    feedback = read_all_that_students_get(judge, problem, folder, {
        "pries": {SOURCE: halving_by(reading)[SOURCE].replace(
            "return 2 * number", 'throw new IllegalStateException("" + number)')},
        "mistyped": {SOURCE: SOLUTION.replace("int twice(int number) { return 2 * number; }",
                                              "int twice(String text) { return 0; }")},
        "broken": halving_by("return MathsTest.LARGE;"),
    })
    assert "IllegalStateException" in feedback and "java.lang.Error: nothing found" in feedback
    assert "twice is missing, or is declared differently" in feedback
    assert "cannot find symbol" in feedback and "testSecret" in feedback
    assert SECRET not in feedback
