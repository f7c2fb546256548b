"""An assignment's handout tells students what they need, and nothing about tests or each other."""

import re
import shlex
import zipfile

import pytest

from classes import DUE, SUM, TWICE, new_course
from harness import write_files

SAMPLES = {"lab/sum/judge.yaml": "solver: solver.py\ntests: {sample: {in: 1 2}, b: {in: 3 4}}\n",
           "lab/twice/judge.yaml": "solver: solver.py\ntests: {sample: {in: 1, ans: 2}}\n"}


def export(judge, folder, source="lab", format="handout", out="out"):
    return judge("export", source, "--format", format, "--out", out, cwd=folder)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_text()
            for path in folder.rglob("*") if path.is_file()}


def test_the_example_s_handout_checks_each_problem_and_holds_nothing_else(judge, folder):
    assert judge("new", "assignment", "homework", cwd=folder).status == 0
    result = export(judge, folder, "homework", out="week1.zip")
    assert (result.status, result.stderr) == (0, "") and "tests: 3" in result.stdout
    with zipfile.ZipFile(folder / "week1.zip") as archive:
        archive.extractall(folder)
    files = contents(folder / "week1")
    page = files.pop("README.md")
    assert set(files) == {f"{problem}/{name}" for problem in ["leap", "median"] for name in [
        "README.md", "judge.yaml", "statement/problem.md", "tests/sample.in", "tests/sample.ans"]
    } | {f"stack/{name}" for name in [
        "README.md", "judge.yaml", "statement/problem.md", "test_stack.py", "starter/stack.py"]}
    assert not re.search("test_pop|student-|4 March|century|Eleven|solver",
                         page + "".join(files.values()))
    for words in ["# Homework 1\n\n- Points: 14\n", "1 March 2026, 23:59 (America/New_York)",
                  "15 minutes", "loses 10% of the marks earned for each day", "3 days late gets 0",
                  "latest attempt", "## leap\n\n- Points: 4\n- Hand in: `leap.*`",
                  "## median\n\n- Points: 6\n- Hand in: `median.*` or `middle.*`"]:
        assert words in page
    commands = re.findall(r"`judge (run .*) YOUR-FILE-OR-FOLDER`", page)
    assert [judge(*shlex.split(command), folder / "homework/leap/solver.py",
                  cwd=folder / "week1").status for command in commands] == [0, 1, 1]
    whole = judge("run", "week1", "homework/leap/solver.py", cwd=folder)
    assert whole.status == 2 and "name one, such as its folder leap" in whole.stderr


def test_each_folder_is_the_problem_s_own_handout(judge, folder):
    new_course(judge, folder).write(SAMPLES)
    assert export(judge, folder).status == export(judge, folder, "lab/sum", out="one").status == 0
    assert contents(folder / "out/sum") == contents(folder / "one")


@pytest.mark.parametrize("late, said, unsaid", [
    ("late: {flat: 5%, per_day: 10%}\nattempts: best", ["loses 5%", "also loses 10%", "best"],
     "gets 0"),
    ("late: {flat: 5%, max_days: 0}", ["Late work gets 0."], "loses"),
    ("", ["Due: ", "under any name"], "Late"),
])
def test_the_front_page_states_the_policy_that_is_applied(judge, folder, late, said, unsaid):
    new_course(judge, folder, f"problems: [twice]\n{DUE}{late}\n").write(SAMPLES)
    assert export(judge, folder).status == 0
    page = (folder / "out/README.md").read_text()
    assert all(words in page for words in said) and unsaid not in page


@pytest.mark.parametrize("files, format, words", [
    ({}, "legacy", "is an assignment"),
    ({"lab/sum/starter/helper.py": TWICE}, "handout", "starter/helper.py is the solver"),
    ({"lab/twice/judge.yaml": "tests: {a: {in: 1, ans: 2}}"}, "handout", "twice: has no samples"),
    ({"lab/assignment.yaml": "problems: [{problem: sum, name: ../up}]"}, "handout", '"../up"'),
], ids=["a package", "another problem's solver", "no samples", "a path for a name"])
def test_what_cannot_be_handed_out_is_refused_and_nothing_is_written(judge, folder, files, format,
                                                                     words):
    new_course(judge, folder)
    write_files(folder, {**SAMPLES, "lab/sum/solver.py": SUM, **files})
    result = export(judge, folder, format=format)
    assert result.status == 2 and words in result.stderr
    assert [path.name for path in folder.iterdir()] == ["lab"]
