"""Programs as beginners write them get, with no settings, the marks that a teacher would give.

The marks in marks.tsv are model-labelled.
"""

import csv

import pytest

from harness import PROGRAMS

with open(PROGRAMS / "beginners/marks.tsv") as file:
    MARKS = list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
@pytest.mark.parametrize("problem", sorted({row["problem"] for row in MARKS}))
def test_each_program_passes_just_the_tests_that_it_should(judge, problem, isolation):
    folder = judge.checkout / "tests/programs/beginners" / problem
    wanted = {row["submission"]: row["passes"] for row in MARKS if row["problem"] == problem}
    lines = judge.verdicts(folder / "tests", *(folder / "submissions" / name for name in wanted),
                           "--all", "--isolation", isolation)
    assert "JE" not in {line["verdict"] for line in lines}
    assert wanted == {
        name: " ".join(test["name"] for test in line["tests"] if test["verdict"] == "AC") or "-"
        for name, line in zip(wanted, lines)}
