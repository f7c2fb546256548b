"""`input_file`, `output_file` and `checker` in judge.yaml."""

import pytest

from harness import write_files
from other_systems import refusal, replying, results

READ = "total = sum(map(int, open('sum.in').read().split()))\n"
WITH_FILES = READ + "print(total, file=open('sum.out', 'w'))\n"

# As testlib's: any larger number is right too, and "part N" earns N points.
CHECKER = """import sys
output, answer = (open(path).read().split() for path in sys.argv[2:])
if output[0] == "part":
    print("points", output[1], file=sys.stderr)
    sys.exit(7)
sys.exit(int(output[0]) < int(answer[0]))
"""


def test_a_program_must_use_the_named_files(judge, folder, sum_problem):
    write_files(sum_problem, {"judge.yaml": "input_file: sum.in\noutput_file: sum.out\n"
                                            "solver: model.py\n",
                              "model.py": WITH_FILES, "3.in": "5 5\n"})
    write_files(folder, {"files.py": WITH_FILES, "prints.py": READ + "print(total)\n"})
    lines = judge.verdicts(sum_problem, folder / "files.py", folder / "prints.py", replying(folder))
    assert results(lines[0]) == ("AC", 100, ["AC"] * 3)
    assert [line["verdict"] for line in lines[1:]] == ["WA", "RTE"]
    assert (sum_problem / "3.ans").read_text() == "10\n"


@pytest.mark.parametrize("points, partial", [("", ("JE", None)), ("points: 4\n", ("AC", 5))])
def test_a_testlib_checker_gives_only_points_that_are_stated(judge, folder, sum_problem, points,
                                                             partial):
    write_files(sum_problem, {"judge.yaml": "checker: check.py\n" + points, "check.py": CHECKER})
    more, less, part = judge.verdicts(sum_problem, *(
        replying(folder, {1: reply}, f"{number}.py")
        for number, reply in enumerate([9, 0, "part 1"])))
    assert (more["verdict"], less["verdict"], results(part)[:2]) == ("AC", "WA", partial)


@pytest.mark.parametrize("settings, complaint", [
    ("checker: absent.cpp\n", "absent.cpp does not exist"),
    ("checker: check.py\ncompare: {case_sensitive: false}\n", "compare has no effect on a checker"),
    ("input_file: data/sum.in\n", "input_file must be a plain file name"),
])
def test_a_mistake_is_named(judge, folder, sum_problem, settings, complaint):
    write_files(sum_problem, {"judge.yaml": settings, "check.py": CHECKER})
    assert complaint in refusal(judge, sum_problem, folder)


def test_a_handout_keeps_the_checker_and_the_files(judge, folder, sum_problem):
    write_files(sum_problem, {
        "judge.yaml": "checker: check.py\ninput_file: sum.in\noutput_file: sum.out\n",
        "check.py": CHECKER, "sample1.in": "1 1\n", "sample1.ans": "1\n"})
    assert judge("export", sum_problem, "--format", "handout", "--out", folder / "out").status == 0
    write_files(folder, {"files.py": WITH_FILES})
    lines = judge.verdicts(folder / "out", folder / "files.py", replying(folder))
    assert [line["verdict"] for line in lines] == ["AC", "RTE"]


def test_a_checker_in_python_that_crashes_rejects_nothing(judge, folder, sum_problem):
    write_files(sum_problem, {"judge.yaml": "checker: check.py\n", "check.py": "print(1 / 0)\n"})
    assert judge.verdict(sum_problem, replying(folder))["verdict"] == "JE"


def test_a_checker_in_python_2_is_not_exported_as_python_3(judge, folder, sum_problem):
    write_files(sum_problem, {"judge.yaml": "checker: check.py\n",
                              "check.py": "#!/usr/bin/env python2\nprint 'ok'\n"})
    result = judge("export", sum_problem, "--format", "domjudge", "--no-verify",
                   "--out", folder / "out.zip")
    assert result.status == 2 and not (folder / "out.zip").exists()
