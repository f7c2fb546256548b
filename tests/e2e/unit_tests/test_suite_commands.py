"""What `run`, `explain`, `gen`, `verify` and `export` do with unit tests."""

import subprocess
import sys

import pytest

from clustering import Cluster
from harness import write_files
from suites import (MIXED_PROBLEM, SECRET, SHAPES, SHAPES_MAIN, SHAPES_PROBLEM, WRONG_SHAPES, lost,
                    results)


@pytest.fixture(scope="module")
def work(temp_root):
    folder = temp_root / "suite-commands"
    write_files(folder / "shapes", SHAPES_PROBLEM)
    write_files(folder / "mixed", MIXED_PROBLEM)
    return write_files(folder, {"right.py": SHAPES + SHAPES_MAIN,
                                "wrong.py": WRONG_SHAPES + SHAPES_MAIN})


def changed(folder, files):
    return write_files(folder / "shapes", SHAPES_PROBLEM | files)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_text()
            for path in folder.rglob("*") if path.is_file()}


def findings(judge, problem, *flags):
    [line] = [each for each in judge("verify", problem, "--json", *flags).lines
              if each["type"] == "findings"]
    return line


def test_samples_are_the_tests_that_are_marked_so(judge, work):
    verdict = judge.verdict(work / "mixed", work / "wrong.py", "--samples")
    assert results(verdict) == {"sample": "AC", "test_area": "WA", "test_square": "AC"}


def test_without_points_every_test_is_still_run_and_each_failure_shown(judge, work, folder):
    problem = changed(folder, {"judge.yaml": "unit_tests: test_shapes.py\nsolver: solution\n"})
    table = judge("run", problem, work / "wrong.py").stdout
    assert "5 != 6" in table and f"!= {SECRET}" in table and "test_square  AC" in table
    for command in [["run", problem, work / "right.py", "--samples"],
                    ["export", problem, "--format", "handout", "--out", folder / "out"]]:
        refused = judge(*command)
        assert refused.status == 2 and 'no unit test has "sample: true"' in refused.stderr


def test_explain_gives_the_message_or_else_an_input(judge, work, folder):
    assert "AssertionError: 5 != 6" in judge("explain", work / "shapes", work / "wrong.py").stdout
    write_files(folder, {"raises.py": SHAPES.replace("width * height", "width // 0")})
    [line] = judge("explain", work / "shapes", folder / "raises.py", "--json").lines
    assert line["explanation"]["unit_test"]["name"] == "test_area"
    assert line["explanation"]["crash"]["line"] == 2
    [line] = judge("explain", work / "mixed", work / "wrong.py", "--json", "--budget", "2").lines
    assert line["explanation"]["counterexample"]["input"] == "9 1\n"


def test_gen_makes_only_the_answers(judge, work, folder):
    printed = judge("gen", work / "shapes", write_files(folder / "mixed", MIXED_PROBLEM)).stdout
    assert "it has only unit tests" in printed and "mixed: 2 generated" in printed


def test_mutants_of_each_file_of_the_solver_meet_the_suite(judge, folder):
    problem = changed(folder, {
        "solution/shapes.py": "from sides import are_equal as is_square\n\n\n"
                              "def area(width, height):\n    return width * height\n",
        "solution/sides.py": "def are_equal(one, other):\n    return one == other or False\n",
        "solution/test_mine.py": "def test_mine():\n    assert 1 + 1 == 2\n"})
    line = findings(judge, problem, "--mutate", "--strict")
    assert line["passed"], line
    assert (line["mutation"]["mutants"], line["mutation"]["caught"]) == (4, 3)
    assert [(each["file"], each["to"]) for each in line["mutation"]["survivors"]] == [
        ("sides.py", "True")]


def test_a_mutant_that_only_a_unit_test_tells_is_caught_beside_other_tests(judge, work):
    mutation = findings(judge, work / "mixed", "--mutate")["mutation"]
    assert (mutation["mutants"], mutation["caught"]) == (4, 4)


def test_a_starter_that_passes_is_a_finding(judge, folder):
    some = findings(judge, changed(folder, {"starter/shapes.py": WRONG_SHAPES}))
    assert some["errors"] == [] and "starter: passes test_square, and" in some["warnings"][0]
    every = findings(judge, changed(folder, {"starter/shapes.py": SHAPES}))
    assert "passes every test" in every["errors"][0]


def test_a_junit_report_has_nothing_of_a_secret_test(judge, folder):
    problem = changed(folder, {
        "submissions/accepted/echo.py": SHAPES.replace("width * height", "6 if width < 9 else 0")})
    assert judge("verify", problem, "--junit", folder / "report.xml").status == 1
    report = (folder / "report.xml").read_text()
    assert "test_large" in report and SECRET not in report


@pytest.mark.parametrize("name", ["legacy", "2025-09"])
def test_a_package_cannot_hold_a_suite(judge, work, folder, name):
    result = judge("export", work / "mixed", "--format", name, "--out", folder / "out")
    assert result.status == 2 and "has unit tests" in result.stderr
    assert not (folder / "out").exists()


def test_a_handout_has_the_samples_for_the_judge_and_for_the_framework(judge, work, folder):
    problem = write_files(folder / "mixed", MIXED_PROBLEM | {
        "judge.yaml": MIXED_PROBLEM["judge.yaml"] + "reveal: all\nlibraries: [lib]\n",
        "test_shapes.py": MIXED_PROBLEM["test_shapes.py"]
        + f"\n    @unittest.skip('later')\n    def test_later(self):\n        area({SECRET}, 0)\n",
        "lib/units.py": "METRE = 1\n"})
    result = judge("export", problem, "--format", "handout", "--out", folder / "out")
    assert result.status == 0, result.stderr
    files = contents(folder / "out")
    assert set(files) == {
        "README.md", "judge.yaml", "statement/problem.md", "starter/shapes.py", "test_shapes.py",
        "libraries/units.py", "tests/sample.in", "tests/sample.ans"}
    assert not [text for text in files.values() if SECRET in text or "width * height" in text]
    right, wrong = judge.verdicts(folder / "out", work / "right.py", work / "wrong.py")
    assert (right["score"], lost(wrong)) == (4, {"test_area": "WA"})
    write_files(folder / "out", {"shapes.py": SHAPES})
    plain = subprocess.run([sys.executable, "-m", "unittest"], cwd=folder / "out",
                           capture_output=True, text=True)
    assert plain.returncode == 0 and "Ran 2 tests" in plain.stderr


def test_a_handout_keeps_a_test_s_points_when_its_namesake_is_left_out(judge, work, folder):
    problem = changed(folder, {
        "test_more.py": SHAPES_PROBLEM["test_shapes.py"],
        "judge.yaml": "unit_tests: [test_shapes.py, test_more.py]\nsolver: solution\ntests:\n"
                      "  test_more.py::TestShapes::test_area: {sample: true, points: 7}\n"
                      "  '*test_square': {full_feedback: true, sample: false}\n"})
    result = judge("export", problem, "--format", "handout", "--out", folder / "out")
    assert result.status == 0, result.stderr
    verdict = judge.verdict(folder / "out", work / "right.py")
    assert (results(verdict), verdict["score"]) == ({"test_area": "AC"}, 7)


def test_a_handout_that_would_not_work_is_not_written(judge, folder):
    problem = changed(folder, {"starter/shapes.py": "raise NotImplementedError\n"})
    result = judge("export", problem, "--format", "handout", "--out", folder / "out")
    assert result.status == 2 and "students could not use the handout" in result.stderr
    assert not (folder / "out").exists()


def test_a_cluster_s_worker_gives_the_same_results(judge, work, folder):
    with Cluster(folder) as cluster:
        cluster.worker(judge, "one")
        verdict = judge.verdict(work / "mixed", work / "wrong.py", "--cluster", cluster.url)
        samples = judge.verdict(work / "mixed", work / "wrong.py", "--cluster", cluster.url,
                                "--samples")
    assert (verdict["worker"], verdict["score"]) == ("one", 2)
    assert lost(verdict) == {"wide": "WA", "test_area": "WA", "test_large": "WA"}
    assert set(results(samples)) == {"sample", "test_area", "test_square"}
