"""Problems that take a file of output for each test, in place of a program."""

import pytest

from harness import write_files
from other_systems import cms_task, refusal, results
from packages import current

TESTS = {f"{number}.{kind}": f"{number * factor}\n"
         for number in [1, 2, 10] for kind, factor in [("in", 1), ("ans", 2)]}
DOUBLE = "print(2 * int(input()))\n"


@pytest.fixture
def problem(folder):
    return write_files(folder / "double", {**TESTS, "judge.yaml": "output_only: true\n"})


def test_each_file_is_judged_for_its_own_test(judge, folder, problem):
    sent = write_files(folder / "sent", {"output_001.txt": "\ufeff2\r\n", "10.OUT": "4\n",
                                         "make.py": DOUBLE})
    line = judge.verdict(problem, sent, "--all")
    assert (line["verdict"], line["language"]) == ("WA", "output")
    assert {test["name"]: test["verdict"] for test in line["tests"]} == {
        "1": "AC", "2": "WA", "10": "WA"}
    assert "no file 2.out was submitted" in str(line["tests"])
    assert line["compile"]["log"] == "make.py is not named for a test, so it is not judged\n"


def test_a_program_or_two_files_for_a_test_are_refused(judge, folder, problem):
    program = write_files(folder, {"make.py": DOUBLE}) / "make.py"
    twice = write_files(folder / "twice", {"1.out": "2\n", "output1.txt": "3\n"})
    first, second = judge.verdicts(problem, program, twice)
    assert first["verdict"] == "CE" and "send 10.out for 10.in" in first["message"]
    assert second["verdict"] == "CE" and "1.out and output1.txt" in second["message"]
    assert judge.verdict(problem, program, "--language", "python3")["verdict"] == "AC"


def test_an_ordinary_problem_takes_no_outputs(judge, folder):
    problem = write_files(folder / "double", TESTS)
    sent = write_files(folder / "sent", {"1.out": "2\n", "2.out": "4\n", "10.out": "20\n"})
    assert judge.verdict(problem, sent, "--language", "output")["verdict"] == "CE"


def test_a_cms_task_scores_the_files_that_are_there(judge, folder):
    task = cms_task(folder, "output_only: true\n")
    answer = (task / "output/output3.txt").read_text()
    some = write_files(folder / "some", {"output_003.txt": answer, "output_000.txt": answer})
    assert results(judge.verdict(task, some)) == ("WA", 25, ["WA", "WA", "WA", "AC"])
    assert results(judge.verdict(task, task / "output"))[:2] == ("AC", 100)


def test_a_package_verifies_its_outputs_and_its_programs(judge, folder):
    package = write_files(folder / "package", {
        **current("type: submit-answer\n", seconds=1),
        "data/sample/1.in": "1\n", "data/sample/1.ans": "2\n",
        "data/secret/1.in": "2\n", "data/secret/1.ans": "4\n",
        "submissions/accepted/make.py": DOUBLE,
        "submissions/accepted/made/sample/1.ans": "2\n",
        "submissions/accepted/made/secret/1.ans": "4\n",
        "submissions/accepted/no_sample/1.ans": "4\n",
        "submissions/wrong_answer/one/sample-1.ans": "2\n"})
    assert "4 of 4 submissions" in judge("verify", package).stdout


@pytest.mark.parametrize("files, words", [
    ({"01.in": "", "01.ans": ""}, "cannot be told apart"),
    ({"judge.yaml": "output_only: true\ntests: {x: {args: [-v], ans: 1}}"},
     "no interaction, function, arguments"),
])
def test_what_outputs_cannot_answer_is_an_error(judge, folder, problem, files, words):
    assert words in refusal(judge, write_files(problem, files), folder)


def test_it_is_neither_graded_nor_exported(judge, folder, problem):
    students = write_files(folder / "class", {"ann/1.out": "2\n"})
    graded = judge("grade", problem, students, "--out", folder / "marks")
    assert "cannot be an assignment's task" in graded.stderr
    exported = judge("export", problem, "--format", "handout", "--out", folder / "out")
    assert "cannot be exported" in exported.stderr and not (folder / "out").exists()
