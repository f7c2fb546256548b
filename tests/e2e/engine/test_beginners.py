"""Programs as beginners write them get, with no settings, the marks that a teacher would give.

The marks in marks.tsv are model-labelled.
"""

import csv

import pytest

from forking import without_forks
from harness import PROGRAMS

with open(PROGRAMS / "beginners/marks.tsv") as file:
    MARKS = list(csv.DictReader(file, delimiter="\t"))


def judge_class(judge, problem, names, isolation, environment):
    """Each submission's verdict on each test."""
    folder = judge.checkout / "tests/programs/beginners" / problem
    lines = judge.verdicts(folder / "tests", *(folder / "submissions" / name for name in names),
                           "--all", "--isolation", isolation, env=environment)
    assert "JE" not in {line["verdict"] for line in lines}
    return {name: {test["name"]: test["verdict"] for test in line["tests"]}
            for name, line in zip(names, lines)}


@pytest.mark.parametrize("problem", sorted({row["problem"] for row in MARKS}))
def test_each_program_passes_just_the_tests_that_it_should(judge, folder, problem):
    """With fork servers and namespaces, and again with neither."""
    wanted = {row["submission"]: row["passes"] for row in MARKS if row["problem"] == problem}
    verdicts = judge_class(judge, problem, wanted, "namespaces", {})
    assert wanted == {
        name: " ".join(test for test, verdict in tests.items() if verdict == "AC") or "-"
        for name, tests in verdicts.items()}
    assert verdicts == judge_class(judge, problem, wanted, "landlock", without_forks(folder))
