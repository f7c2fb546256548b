"""The IOI's TPS: a task as it is written, and as it is exported for CMS."""

import json

import pytest

from harness import write_files
from other_systems import SUM, refusal, replying, results, tps_task


def test_tests_are_generated_and_shared_among_subtasks(judge, folder):
    right, wrong, part = judge.verdicts(
        tps_task(folder), replying(folder), replying(folder, {3: 0}, "3.py"),
        replying(folder, {2: "part 0.5"}, "2.py"))
    assert [test["name"] for test in right["tests"]] == [
        "secret/samples/0-01", "secret/n<3/0-01", "secret/n<3/two-01",
        "secret/full/2-01", "secret/full/0-01", "secret/full/two-01"]
    assert sum(not test.get("same_as") for test in right["tests"]) == 3
    assert [results(line)[:2] for line in [right, wrong, part]] == [
        ("AC", 100), ("WA", 30), ("AC", 50)]
    assert len(judge.verdict(tps_task(folder), replying(folder), "--samples")["tests"]) == 1


def test_tests_that_tps_has_made_are_taken_as_they_are(judge, folder):
    task = tps_task(folder, {"tests/2-01.in": "8 10\n", "tests/2-01.out": "0\n"})
    assert judge.verdict(task, replying(folder, {8: 0}))["score"] == 100


def test_each_input_gets_the_header_and_the_footer(judge, folder):
    task = tps_task(folder, {"gen/input.header": "100 ", "gen/input.footer": "end\n",
                             "solution/model.py": SUM + "print(input())\n"}, has_checker=False)
    write_files(folder, {
        "own.py": "print(100 + sum(map(int, input().split()[1:])))\nprint('end')\n"})
    assert judge.verdict(task, folder / "own.py")["score"] == 100


def test_a_generated_input_is_validated_with_the_stated_arguments(judge, folder):
    assert "not valid" in refusal(judge, tps_task(folder, {"gen/manual/one.in": "1\n"}), folder)


def test_a_grader_imports_the_submission_by_the_tasks_name(judge, folder):
    add = "def add(a, b):\n    return a + b\n"
    task = tps_task(folder, {"grader/py/grader.py": "import sums\nprint(sums.add(*map(int, "
                             "input().split())))\n", "solution/model.py": add}, has_grader=True)
    assert judge.verdict(task, write_files(folder, {"own.py": add}) / "own.py")["score"] == 100


@pytest.mark.parametrize("claim, holds", [
    ({"verdict": "incorrect", "except": {"n<3": "correct"}}, True),
    ({"verdict": "partially_correct"}, True),
    ({"verdict": "incorrect", "except": {"full": "correct"}}, False),
    ({"verdict": "time_limit"}, False),
    ({"verdict": "correct"}, False),
])
def test_verify_holds_each_solution_to_its_verdict(judge, folder, claim, holds):
    claims = {"model.py": {"verdict": "model_solution"}, "try.py": claim}
    task = tps_task(folder, {"solutions.json": json.dumps(claims)})
    replying(task / "solution", {3: 0})
    result = judge("verify", task)
    assert f"{1 + holds} of 2 submissions as expected" in result.stdout, result.stderr


def test_a_task_that_is_exported_for_cms(judge, folder):
    parameters = {"task_type_parameters_Batch_compilation": "alone"}
    files = {"problem.json": json.dumps({
        "code": "sums", "task_type": "Batch", "time_limit": 1.5, "memory_limit": 128 << 20,
        "task_type_params": json.dumps(parameters)})}
    for number in [1, 2]:
        files |= {f"tests/{number}.in": f"{number} 10\n", f"tests/{number}.out": f"{number + 10}\n"}
    task = write_files(folder / "exported", files)
    line = judge.verdict(task, replying(folder, {2: 0}))
    assert (line["score"], line["limits"]["memory_kib"]) == (50, 128 * 1024)
    write_files(task, {"subtasks/01-small.json": '{"score": 30, "testcases": ["1"]}',
                       "subtasks/02-full.json": '{"score": 70, "testcases": ["1", "2"]}'})
    assert results(judge.verdict(task, folder / "try.py")) == ("WA", 30, ["AC", "AC", "WA"])


@pytest.mark.parametrize("settings, files, complaint", [
    ({"type": "Communication"}, {}, "cannot honour a task of the type Communication"),
    ({"has_grader": True}, {}, "the task has no grader"),
    ({}, {"gen/data": "@subtask samples\n@include later\n"}, "data:2: no earlier set"),
    ({}, {"gen/data": "@subtask samples\necho 1\n"}, "there are 3 subtasks, and 1 in gen/data"),
    ({}, {"solutions.json": "{}"}, "has no model_solution"),
])
def test_what_cannot_be_honoured_is_named(judge, folder, settings, files, complaint):
    assert complaint in refusal(judge, tps_task(folder, files, **settings), folder)
