"""The bundled problems whose tests are drawn from their descriptions."""

import os
import shutil
from dataclasses import replace

import pytest
import yaml
from harness import REPOSITORY

NAMES = sorted(path.parent.name for path in REPOSITORY.glob("problems/*/judge.yaml")
               if not (path.parent / "input_validators").exists())
COMPARISONS = int(os.environ.get("BRUTE_FORCE_INPUTS", 150))


@pytest.fixture
def plain(judge):
    return replace(judge, sanitized=False)


def test_the_tests_come_out_as_their_checksums_say(plain):
    result = plain("gen", "--check", *NAMES, timeout=600)
    assert (result.status, result.stderr) == (0, "")
    assert result.stdout.count("tests match SHA256SUMS") == len(NAMES) == 21


@pytest.mark.parametrize("name", NAMES)
def test_the_solver_and_the_wrong_answers_get_their_scores(plain, name):
    examples = REPOSITORY / "problems" / name / "submissions"
    declared = yaml.safe_load((examples / "submissions.yaml").read_text())
    [solver] = examples.glob("accepted/*")
    wrong = sorted(examples.glob("wrong_answer/*"))
    verdicts = plain.verdicts(name, solver, *wrong, timeout=600)
    assert [(each["verdict"], each["score"]) for each in verdicts] == [("AC", 100)] + [
        ("WA", declared[f"wrong_answer/{path.name}"]["score"]) for path in wrong]


@pytest.mark.parametrize("name", NAMES)
def test_the_brute_force_agrees_with_the_solver(plain, folder, name):
    """On inputs that are drawn within the bounds of the first subtask."""
    problem = shutil.copytree(REPOSITORY / "problems" / name, folder / name)
    settings = yaml.safe_load((problem / "judge.yaml").read_text())
    [solver] = problem.glob("submissions/accepted/*")
    del settings["testdata"]
    settings["solver"] = str(solver.relative_to(problem))
    (problem / "judge.yaml").write_text(yaml.safe_dump(settings))
    recipes = problem / "generators/generators.yaml"
    first, *_ = yaml.safe_load(recipes.read_text())["data"]["secret"]["data"].values()
    recipes.write_text(yaml.safe_dump({"data": {"secret": {
        "bounds": first["bounds"], "data": [{"any": {"draw": "any", "count": COMPARISONS}}]}}}))
    [brute_force] = [*problem.glob("submissions/brute_force/*"),
                     *problem.glob("submissions/*/counts_up.py")]
    verdict = plain.verdict(problem, brute_force, timeout=600)
    assert (verdict["verdict"], len(verdict["tests"])) == ("AC", COMPARISONS), verdict["message"]


def test_an_empty_list_has_its_empty_line(plain, folder):
    source = ("input(); first = input().split(); input(); both = first + input().split()\n"
              "print(len(both)); print(*sorted(map(int, both)))\n")
    (folder / "lines.py").write_text(source)
    assert plain.verdict("merge-lists", folder / "lines.py")["verdict"] == "AC"


@pytest.mark.parametrize("name, printed", [
    ("course-order", "2\\n" + "0" * 14 + "12"), ("guess-number", "1\\0 ")])
def test_a_malformed_number_is_wrong(plain, folder, name, printed):
    (folder / "odd.py").write_text(f'print("{printed}")\n')
    assert {test["verdict"] for test in plain.verdict(name, folder / "odd.py")["tests"]} == {"WA"}
