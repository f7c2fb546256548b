"""Work for unit tests, in the files that students really hand in."""

from harness import write_files
from suites import judge_all, lost, read_all_that_students_get, row

UNITS = "def scale():\n    return 2\n"
DOUBLE = "import units\n\ndef double(n):\n    return units.scale() * n\n"
PYTHON_SUITE = """\
import unittest

class TestMaths(unittest.TestCase):
    def test_double(self):
        from maths import double
        self.assertEqual(double(2), 4)

    def test_program_exits(self):
        import sys
        sys.modules.pop("maths", None)
        with self.assertRaises(SystemExit):
            import maths
"""
LONE_PROBLEM = {
    "judge.yaml": "unit_tests: [test_maths.py]\nsolver: solution\n",
    "solution/maths.py": "def double(n):\n    return 2 * n\n",
    "test_maths.py": PYTHON_SUITE.partition("\n    def test_program_exits")[0]}


def test_the_starter_supplies_what_the_work_imports_and_a_test_may_run_a_script(judge, folder):
    script = DOUBLE + "exit()\n"
    problem = write_files(folder / "p", LONE_PROBLEM | {
        "test_maths.py": PYTHON_SUITE, "solution/maths.py": script, "solution/units.py": UNITS,
        "starter/maths.py": "", "starter/units.py": UNITS})
    verdicts = judge_all(judge, problem, folder, {
        "changed-only": {"maths.py": script},
        "own-copy": {"maths.py": script, "units.py": UNITS.replace("2", "3")}})
    assert lost(verdicts["changed-only"]) == {}
    assert lost(verdicts["own-copy"]) == {"test_double": "WA"}


def test_a_missing_name_that_is_imported_inside_a_test_is_no_true_result(judge, folder):
    suite = LONE_PROBLEM["test_maths.py"].replace("Equal(double(2), 4)", "True(double(2))")
    problem = write_files(folder / "p", LONE_PROBLEM | {"test_maths.py": suite})
    verdicts = judge_all(judge, problem, folder, {
        "no-function": {"maths.py": UNITS}, "no-file": {"a.py": UNITS, "b.py": UNITS}})
    assert "double is missing" in row(verdicts["no-function"], "test_double")["message"]
    assert "maths is missing" in row(verdicts["no-file"], "test_double")["message"]


def test_two_files_that_could_be_the_work_need_a_look(judge, folder):
    problem = write_files(folder / "p", LONE_PROBLEM)
    feedback = read_all_that_students_get(judge, problem, folder, {
        "ann": {"old.py": DOUBLE, "new.py": DOUBLE},
        "cai": {"maths.py": "def double(n):\n    exit(1)\n"}})
    assert "both new.py and old.py could be" in (folder / "marks" / "index.html").read_text()
    assert "SystemExit at maths.py:2" in feedback


def test_java_in_another_package_beside_a_broken_exercise_is_graded(judge, folder):
    maths = "public class Maths { static int twice(int n) { return %s; } }\n"
    units = "package lab; public class Units { static int SCALE = 2; }\n"
    problem = write_files(folder / "p", {
        "judge.yaml": "unit_tests: [MathsTest.java]\nsolver: solution\n",
        "MathsTest.java": "package lab; import org.junit.*; public class MathsTest {\n"
                          "@Test public void twice() { Assert.assertEquals(4, Maths.twice(2)); } }",
        "solution/Maths.java": "package lab; " + maths % "2 * n", "solution/Units.java": units,
        "starter/Maths.java": "package lab; " + maths % "0", "starter/Units.java": units})
    verdict = judge.verdict(problem, write_files(folder / "ann", {
        "src/ann/Maths.java": "package ann;\n" + maths % "Helper.times(Units.SCALE, n)",
        "src/ann/Helper.java": "package ann;\n"
                               "class Helper { static int times(int a, int b) { return a * b; } }",
        "src/week1/Other.java": "package week1; class Other { int f() { } }"}))
    assert verdict["verdict"] == "AC"
