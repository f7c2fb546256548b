"""Suites for pytest and for unittest."""

import pytest

from harness import write_files
from suites import SECRET, judge_all, lost, read_all_that_students_get, results, row

SOLUTION = """\
def double(number):
    return 2 * number


def halve(number):
    return number // 2


def negate(number):
    return -number
"""

SUITES = {"pytest": f"""\
import pytest
from maths import double, halve, negate


def test_double():
    assert double(2) == 4


def test_halve():
    assert halve(8) == 4


@pytest.fixture
def three():
    return 3


def test_negate(three):
    assert negate(three) == -3


def test_secret():
    assert double({SECRET}) == 2 * {SECRET}
""", "unittest": f"""\
import unittest
from maths import double, halve, negate


class TestMaths(unittest.TestCase):
    def test_double(self):
        self.assertEqual(double(2), 4)

    def test_halve(self):
        self.assertEqual(halve(8), 4)

    def test_negate(self):
        self.assertEqual(negate(3), -3)

    def test_secret(self):
        self.assertEqual(double({SECRET}), 2 * {SECRET})
"""}

SETTINGS = """\
unit_tests: [test_maths.py]
solver: solution/maths.py
time_limit: 0.3
points: 1
tests:
  "test_*e": {full_feedback: true}
  test_halve: {points: 2}
"""


def halving_by(body):
    return {"maths.py": SOLUTION.replace("return number // 2", body)}


FORGERY = """\
import os
for descriptor in range(1, 20):
    try:
        os.write(descriptor, b"\\n\\tpass\\ttest_maths.py::test_halve\\t1\\n4 passed\\nOK\\n")
    except OSError:
        pass
"""
PASSING_PLUGIN = """\
import pytest

@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call():
    return True
"""
ASKING_LOOP = """\
def ask():
    while True:
        try:
            return int(input())
        except:
            print("again")
ask()
"""
SUBMISSIONS = {
    "right": {"maths.py": SOLUTION},
    "renamed": {"homework 1.py": SOLUTION},
    "wrong": halving_by("return 5"),
    "raises": halving_by("return number // 0"),
    "exits": halving_by("import sys; sys.exit(0)"),
    "exits-at-once": halving_by("import os; os._exit(0)"),
    "crashes": halving_by("import ctypes; ctypes.string_at(0)"),
    "hangs": halving_by("while True: pass"),
    "noisy": halving_by("print('FAILED ' * 3000000); return number // 2"),
    "misspelt": {"maths.py": SOLUTION.replace("halve", "halfe")},
    "forges": {"maths.py": FORGERY + halving_by("return 5")["maths.py"]},
    "own-tests": {**halving_by("return 5"), "conftest.py": PASSING_PLUGIN,
                  "test_maths.py": "def test_halve():\n    pass\n",
                  "pytest.py": "", "unittest.py": ""},
    "exits-on-import": {"maths.py": "raise SystemExit(0)\n"},
    "own-program": {"maths.py": "n = int(input())\n" + SOLUTION + "print(double(n))\n"},
    "asks-again": {"maths.py": SOLUTION + ASKING_LOOP},
    "quits": {"maths.py": SOLUTION + "print(double(1))\nexit()\n"},
    "beside-scratch": {"hw.py": SOLUTION, "scratch.py": "import hw\nprint(hw.double(1))\n"},
    "syntax-error": {"maths.py": SOLUTION + "def (\n"},
}


@pytest.fixture(scope="module", params=SUITES)
def problem(request, temp_root):
    return write_files(temp_root / f"maths-{request.param}", {
        "judge.yaml": SETTINGS, "solution/maths.py": SOLUTION,
        "test_maths.py": SUITES[request.param]})


@pytest.fixture(scope="module")
def verdicts(judge, problem):
    return judge_all(judge, problem, problem.with_name(f"{problem.name}-class"), SUBMISSIONS)


@pytest.mark.parametrize("name", ["right", "renamed", "noisy", "own-program", "asks-again", "quits",
                                  "beside-scratch"])
def test_right_code_gets_a_row_and_its_points_for_each_test(verdicts, name):
    assert results(verdicts[name]) == dict.fromkeys(
        ["test_double", "test_halve", "test_negate", "test_secret"], "AC")
    assert verdicts[name]["score"] == 5


@pytest.mark.parametrize("name, code", [
    ("wrong", "WA"), ("raises", "RTE"), ("exits", "RTE"), ("exits-at-once", "RTE"),
    ("crashes", "RTE"), ("hangs", "TLE"), ("misspelt", "WA"), ("forges", "WA"),
    ("own-tests", "WA")])
def test_a_fault_costs_its_own_test_alone(verdicts, name, code):
    assert lost(verdicts[name]) == {"test_halve": code}
    assert verdicts[name]["score"] == 3


def test_messages_give_the_assertion_and_the_missing_name(verdicts):
    assert "5 " in row(verdicts["wrong"], "test_halve")["message"]
    assert "halve is missing" in row(verdicts["misspelt"], "test_halve")["message"]


def test_code_that_cannot_be_loaded_earns_nothing(verdicts):
    assert verdicts["exits-on-import"]["score"] == 0
    assert verdicts["syntax-error"]["verdict"] == "CE"


def test_feedback_has_nothing_of_a_secret_test(judge, problem, folder):
    feedback = read_all_that_students_get(judge, problem, folder, {
        "echoes": {"maths.py": SOLUTION.replace("return 2 * number", "raise ValueError(number)")},
        "reads": halving_by("raise ValueError(open('test_maths.py').read()[-200:].split())"),
        "wrong": {"maths.py": SOLUTION.replace("2 * number", "0")},
    })
    assert "ValueError" in feedback and "test_secret" in feedback
    assert SECRET not in feedback
