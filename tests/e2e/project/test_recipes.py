"""Each recipe of docs/coursework.md is written out and run, and each example is verified."""

import re
import shlex
import shutil

import pytest
from harness import REPOSITORY, write_files

PAGE = (REPOSITORY / "docs/coursework.md").read_text()
RECIPES = dict(section.split("\n", 1) for section in PAGE.split("\n## ")[1:])


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_does_what_it_shows(judge, folder, title):
    files = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)^```", RECIPES[title], re.M | re.S))
    [session] = re.findall(r"^```console\n\$ (.*?)^```", RECIPES[title], re.M | re.S)
    problem = write_files(folder / "problem", files)
    for step in session.split("\n$ "):
        command, *shown = step.splitlines()
        result = judge(*shlex.split(command)[1:], cwd=problem)
        assert shown and result.stderr == ""
        for line in shown:
            assert squeezed(line) in squeezed(result.stdout)


@pytest.mark.parametrize("name", ["calculator", "word-count", "linked-list"])
def test_an_example_assignment_gives_each_submission_its_marks(each_user, folder, name):
    problem = shutil.copytree(REPOSITORY / "docs/examples" / name, folder / name,
                              ignore=shutil.ignore_patterns("tests"))
    result = each_user("verify", "--strict", "--json", problem)
    *verdicts, findings = result.lines
    assert result.status == 0, findings
    assert [line["score"] == line["max_score"] for line in verdicts] == [True, True, False, False]
