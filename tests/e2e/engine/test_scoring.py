"""Scoring trees, validator scores, graders and linked tests, in both versions of the format."""

import pytest

from harness import write_files
from packages import CRASH, RIGHT, cases, current, legacy, right_unless, validator


def verdict_on(judge, folder, package, source):
    write_files(folder, {"a.py": source})
    return judge.verdict(write_files(folder / "package", package), folder / "a.py")


def subtasks(top, secret, group="on_reject: break\ngrader_flags: min\n"):
    return {**cases("secret/a", 2, 3), **cases("secret/b", 4, 5),
            "data/testdata.yaml": f"on_reject: continue\ngrader_flags: {top}\n",
            "data/sample/testdata.yaml": "accept_score: 7\ngrader_flags: sum\n",
            "data/secret/testdata.yaml": f"grader_flags: {secret}\n",
            "data/secret/a/testdata.yaml": f"{group}accept_score: 30\n",
            "data/secret/b/testdata.yaml": f"{group}accept_score: 70\n"}


WRONG_ON_1_AND_4 = right_unless("n in (1, 4)", "n = 0")
WRONG_THEN_CRASH = right_unless("n in (2, 4)", "n = 0 if n == 2 else exit(1)")


@pytest.mark.parametrize("top, secret, source, expected", [
    ("ignore_sample", "sum", RIGHT, ("AC", 100, 100)),
    ("sum", "sum", RIGHT, ("AC", 107, 107)),
    ("ignore_sample", "avg", RIGHT, ("AC", 50, 50)),
    ("ignore_sample", "max", RIGHT, ("AC", 70, 70)),
    ("ignore_sample", "first_error accept_if_any_accepted", WRONG_ON_1_AND_4, ("AC", 30, 100)),
    ("ignore_sample", "accept_if_any_accepted", CRASH, ("RTE", 0, 100)),
    ("ignore_sample", "always_accept", CRASH, ("AC", 0, 100)),
    ("ignore_sample", "first_error", WRONG_THEN_CRASH, ("WA", 0, 100)),
    ("ignore_sample", "no_errors", WRONG_THEN_CRASH, ("RTE", 0, 100)),
])
def test_the_default_graders_flags(judge, folder, top, secret, source, expected):
    line = verdict_on(judge, folder, {**legacy("type: scoring\n"), **subtasks(top, secret)}, source)
    assert (line["verdict"], line["score"], line["max_score"]) == expected


@pytest.mark.parametrize("on_reject, score", [
    ("grade", 19), ("first_error", 9), ("worst_error", 9),
])
def test_the_oldest_packages_give_their_scores_in_problem_yaml(judge, folder, on_reject, score):
    grading = f"accept_score: 10, reject_score: -1, range: -3 25, on_reject: {on_reject}"
    package = {**legacy(f"type: scoring\ngrading: {{{grading}}}\n"), **cases("secret", 2, 3)}
    line = verdict_on(judge, folder, package, right_unless("n == 2", "n = 0"))
    assert (line["score"], line["max_score"]) == (score, 25)


def test_require_pass_holds_beside_a_drafts_scoring_key(judge, folder):
    package = {**current("type: scoring\n"), **cases("secret", 2),
               "data/secret/test_group.yaml": "scoring: {score: 50}\nrequire_pass: sample\n"}
    line = verdict_on(judge, folder, package, right_unless("n == 1", "n = 0"))
    assert (line["score"], line["max_score"]) == (0, 50)


def test_a_draft_header_over_legacy_settings_scores_as_legacy(judge, folder):
    package = {**legacy("problem_format_version: 2023-07-draft\ntype: scoring\n"),
               **subtasks("ignore_sample", "accept_if_any_accepted")}
    line = verdict_on(judge, folder, package, WRONG_ON_1_AND_4)
    assert (line["verdict"], line["score"]) == ("AC", 30)


def test_a_custom_grader_gets_the_results_and_its_flags(judge, folder):
    grader = ("import sys\nrows = [line.split() for line in sys.stdin]\n"
              "passed = sum(float(score) for code, score in rows if code == 'AC')\n"
              "print('AC' if passed else rows[0][0], passed * float(sys.argv[1]))\n")
    package = {**legacy("type: scoring\n"), "graders/g.py": grader,
               **subtasks("ignore_sample", "first_error", "grading: custom\ngrader_flags: 0.25\n")}
    floods = right_unless("n >= 3", "while True: print('x' * 999)")
    line = verdict_on(judge, folder, package, floods)
    assert [(g["verdict"], g["score"]) for g in line["groups"]] == [("AC", 7.5), ("OLE", 0)]
    assert (line["verdict"], line["score"]) == ("OLE", 7.5)


@pytest.mark.parametrize("grader", ["print('fine')", "print('JE 0')", "exit(1)"])
def test_a_faulty_grader_is_a_judge_error(judge, folder, grader):
    package = {**legacy("type: scoring\n"), "graders/g.py": grader,
               "data/testdata.yaml": "grading: custom\n"}
    line = verdict_on(judge, folder, package, RIGHT)
    assert (line["verdict"], line["score"]) == ("JE", None)
    assert "grader" in line["judge_message"]


@pytest.mark.parametrize("body, expected", [
    ("say('score.txt', n / 2)", ("AC", 3)),
    ("pass", ("JE", None)),
    ("say('score.txt', 'lots')", ("JE", None)),
])
def test_legacy_validator_scores(judge, folder, body, expected):
    package = {**legacy("type: scoring\nvalidation: custom score\n"), **cases("secret", 2, 3),
               "output_validators/v.py": validator(body + "\nsys.exit(42)\n")}
    line = verdict_on(judge, folder, package, RIGHT)
    assert (line["verdict"], line["score"], line["max_score"]) == (*expected, None)


@pytest.mark.parametrize("settings, body, expected", [
    ("", "say('score_multiplier.txt', 0.5)", ("AC", 50)),
    ("", "say('score.txt', n)", ("AC", 5)),
    ("", "pass", ("AC", 100)),
    ("", "say('score.txt', ''); say('score_multiplier.txt', 0.5)", ("AC", 50)),
    ("", "say('score.txt', ''); sys.exit(43)", ("WA", 0)),
    ("score_aggregation: min", "say('score_multiplier.txt', 1 / n)", ("AC", 33.333333333)),
    ("max_score: unbounded", "say('score.txt', 1000 * n)", ("AC", 5000)),
    ("max_score: unbounded", "pass", ("JE", None)),
    ("max_score: unbounded", "say('score_multiplier.txt', 1)", ("JE", None)),
    ("", "say('score.txt', 51)", ("JE", None)),
    ("", "say('score_multiplier.txt', 1.5)", ("JE", None)),
    ("", "say('score.txt', 1); say('score_multiplier.txt', 1)", ("JE", None)),
    ("", "say('score.txt', 1); sys.exit(43)", ("JE", None)),
    ("score_aggregation: pass-fail", "say('score.txt', 1)", ("JE", None)),
])
def test_validator_scores_in_2025(judge, folder, settings, body, expected):
    package = {**current("type: scoring\n"), **cases("secret", 2, 3),
               "data/secret/test_group.yaml": settings,
               "output_validator/v.py": validator(body + "\nsys.exit(42)\n")}
    line = verdict_on(judge, folder, package, RIGHT)
    assert (line["verdict"], line["score"]) == expected


def test_a_missing_file_takes_back_the_validators_score(judge, folder):
    body = "say('score_multiplier.txt', 1)\nsys.exit(42)\n"
    package = {**current("type: scoring\n"), **cases("secret", 2, 3),
               "data/secret/2.ans.files/log.txt": "done\n",
               "output_validator/v.py": validator(body)}
    line = verdict_on(judge, folder, package, RIGHT)
    assert (line["verdict"], line["score"]) == ("WA", 50)
    assert "log.txt" in line["message"]


def test_a_linked_test_runs_once_unless_its_flags_differ(judge, folder):
    package = write_files(folder / "package", {
        **legacy("validation: custom\n"),
        "data/secret/c/testdata.yaml": "output_validator_flags: x",
        "output_validators/v.py": validator("say('judgemessage.txt', input())\nsys.exit(42)\n")})
    for extension in ["in", "ans"]:
        original = package / f"data/sample/1.{extension}"
        for group, link in [("a", "symlink_to"), ("b", "hardlink_to"), ("c", "symlink_to")]:
            (package / "data/secret" / group).mkdir(exist_ok=True)
            getattr(package / f"data/secret/{group}/1.{extension}", link)(original)
    write_files(folder, {"a.py": "import os\nprint(os.urandom(16).hex())\n"})
    tests = judge.verdict(package, folder / "a.py")["tests"]
    assert [test.get("same_as") for test in tests] == [None, "sample/1", "sample/1", None]
    assert len({test["judge_message"] for test in tests}) == 2


@pytest.mark.parametrize("mark, expected", [
    ({}, (131, 201)),
    ({"judge.yaml": "scoring: domjudge"}, (30, 100)),
    ({"submissions/accepted/a.py": "# @EXPECTED_SCORE@: 100\n" + RIGHT}, (30, 100)),
])
def test_domjudge_gives_accept_score_to_a_whole_group(judge, folder, mark, expected):
    package = {**legacy("type: scoring\n"), **subtasks("sum", "sum", ""), **mark}
    del package["data/sample/testdata.yaml"]
    line = verdict_on(judge, folder, package, right_unless("n == 5", "n = 0"))
    assert (line["score"], line["max_score"]) == expected
