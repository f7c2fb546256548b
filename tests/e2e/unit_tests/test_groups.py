"""`groups` in judge.yaml."""

import pytest

from harness import write_files
from suites import results

FILES = {
    "same.py": "def same(x):\n    return x\n\n\nif __name__ == '__main__':\n    print(input())\n",
    "test_same.py": "import unittest\nimport same\n\n\nclass Same(unittest.TestCase):\n"
                    "    def test_right(self):\n        self.assertEqual(same.same(1), 1)\n\n"
                    "    def test_wrong(self):\n        self.assertEqual(same.same(1), 2)\n\n"
                    "    def test_alone(self):\n        self.assertEqual(same.same(3), 3)\n",
}
TESTS = "tests: {one: {in: 1, ans: 1}, more/two: {in: 2, ans: 2}}\n"


def test_groups_take_names_and_ids_and_may_share_unit_tests(judge, folder):
    problem = write_files(folder / "same", {**FILES, "judge.yaml": TESTS + """
unit_tests: [test_same.py]
groups:
  Failed: {points: 20, tests: "test_same.py::Same::test_*r*"}
  Passed: {points: 10.5, tests: [test_right, one, "more/*"]}
"""})
    verdict = judge.verdict(problem, problem / "same.py")
    assert results(verdict) == {"test_alone": "AC", "test_right": "AC", "test_wrong": "WA",
                                "more/two": "AC", "one": "AC", "test_right (Passed)": "AC"}
    assert [(group["name"], group["score"]) for group in verdict["groups"]] == [
        ("Failed", 0), ("Passed", 10.5)]
    assert (verdict["score"], verdict["max_score"]) == (11.5, 31.5)


@pytest.mark.parametrize("groups, message", [
    ("{A: {points: 1, tests: [one, three]}}", ':2: "three" matches no test'),
    ("{A: {points: 1, tests: one}, B: {points: 1, tests: '*'}}", "one is in two groups"),
    ("{A: {tests: one}}", "needs a name, points and tests"),
    ("{A: {points: 1, test: one}}", "tests"),
    ("{A: {points: 1, tests: one}}\nscoring: pass-fail", "scoring is pass-fail")])
def test_a_mistake_is_an_error(judge, folder, groups, message):
    problem = write_files(folder / "same", {**FILES, "judge.yaml": f"{TESTS}groups: {groups}\n"})
    result = judge("run", problem, problem / "same.py")
    assert result.status == 2 and message in result.stderr
