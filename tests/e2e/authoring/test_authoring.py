"""`judge new problem` and `judge export`."""

import os
import re
import shutil
import zipfile
from dataclasses import replace

import pytest
import yaml

from harness import write_files

FORMATS = ["2025-09", "legacy"]
ECHO = "print(input())\n"
SMALL = {
    "problem.yaml": "problem_format_version: 2025-09\nname: Echo\nlimits: {time_limit: 1.5}\n",
    "statement/problem.en.md": "Print the input.\n",
    "input_validators/any.py": "raise SystemExit(42)\n",
    "submissions/accepted/echo.py": ECHO,
    "data/secret/1.in": "a\n",
    "data/secret/1.ans": "a\n",
}
GROUPED = {
    **SMALL,
    "problem.yaml": SMALL["problem.yaml"] + "type: scoring\n",
    "data/secret/1.in": None,
    "data/secret/1.ans": None,
    **{f"data/secret/{group}/{word}.{ending}": word + "\n"
       for group, words in [("g1", "a"), ("g2", "ab")] for word in words
       for ending in ["in", "ans"]},
    "data/secret/g1/test_group.yaml": "max_score: 40\n",
    "data/secret/g2/test_group.yaml": "max_score: 60\nscore_aggregation: sum\n",
}


def package(folder, files):
    return write_files(folder / "source", {k: v for k, v in files.items() if v is not None})


def export(judge, problem, version, out, **options):
    result = judge("export", problem, "--format", version, "--out", out, "--json", "--no-verify",
                   **options)
    assert result.status == 0, result.stderr
    [line] = result.lines
    return line


def outcomes(judge, problem, *submissions):
    return [(line["verdict"], line["score"], line["max_score"], line["limits"], line["groups"])
            for line in judge.verdicts(problem, *submissions)]


def test_a_new_problem_and_its_exports_pass_strict_verification(judge, folder):
    assert "judge verify" in judge("new", "problem", folder / "pairs").stdout
    for version in FORMATS:
        (folder / version).mkdir()
        line = export(judge, folder / "pairs", version, folder / version / "pairs.zip")
        assert (line["examples"], line["warnings"]) == (3, [])
    result = judge("verify", "--strict", folder)
    assert result.status == 0, result.stdout
    assert "3 of 3 packages pass" in result.stdout


def test_each_new_problem_has_its_own_uuid(judge, folder):
    (folder / "empty").mkdir()
    made = [judge("new", "problem", folder / name, "--json").lines[0] for name in ["empty", "a/b/"]]
    uuids = {yaml.safe_load((folder / line["folder"] / "problem.yaml").read_text())["uuid"]
             for line in made}
    assert len(uuids) == 2


def test_new_refuses_a_used_folder_and_an_unknown_kind(judge, folder):
    write_files(folder, {"notes.txt": "mine"})
    for arguments, complaint in [(["problem", folder], "not an empty folder"),
                                 (["quiz", folder / "quiz"], "must be problem")]:
        result = judge("new", *arguments)
        assert result.status == 2 and complaint in result.stderr
    assert os.listdir(folder) == ["notes.txt"]


@pytest.mark.parametrize("version", FORMATS)
def test_a_bundled_problem_judges_the_same_once_exported(judge, folder, version):
    judge = replace(judge, sanitized=False)
    out = folder / "jumpgame"
    line = export(judge, "jump-game", version, out)
    assert (line["left_out"], line["warnings"]) == ([], [])
    assert len(list(out.glob("data/**/*.in"))) == line["tests"]
    assert not (out / "judge.yaml").exists()
    assert all(path.resolve().is_relative_to(out) for path in out.rglob("*"))
    assert list(out.glob("submissions/*/exhaustive.c"))[0].parent.name == (
        "time_limit_exceeded" if version == "legacy" else "brute_force")
    quick = [out / "submissions" / name for name in
             ["accepted/jump_game.c", "wrong_answer/jumps_capped.c", "wrong_answer/any_zero.c"]]
    assert outcomes(judge, out, *quick) == outcomes(judge, "jump-game", *quick)


def test_a_score_tag_does_not_change_how_a_legacy_export_scores(judge, folder):
    tagged = "# @EXPECTED_SCORE@: 100\n" + ECHO
    source = package(folder, {**GROUPED, "submissions/accepted/echo.py": tagged})
    partial = write_files(folder, {"a.py": "print('a')\n"}) / "a.py"
    export(judge, source, "legacy", folder / "old")
    assert outcomes(judge, folder / "old", partial) == outcomes(judge, source, partial)
    assert judge("verify", "--strict", folder / "old").status == 0


def test_losing_that_a_score_is_partial_is_warned_of(judge, folder):
    export(judge, package(folder, GROUPED), "legacy", folder / "old")
    write_files(folder / "old", {"submissions/partially_accepted/a.py": "print('a')\n"})
    result = judge("export", folder / "old", "--format", "2025-09", "--out", folder / "new",
                   "--no-verify")
    assert "partially_accepted/a.py is no longer checked for a partial score" in result.stderr


def test_scores_survive_a_round_trip_through_legacy(judge, folder):
    source = package(folder, GROUPED)
    partial = write_files(folder, {"a.py": "print('a')\n"}) / "a.py"
    export(judge, source, "legacy", folder / "old")
    export(judge, folder / "old", "2025-09", folder / "new")
    expected = outcomes(judge, source, partial)
    assert expected[0][:2] == ("WA", 70)
    assert outcomes(judge, folder / "old", partial) == expected
    assert outcomes(judge, folder / "new", partial) == expected


@pytest.mark.parametrize("version", FORMATS)
def test_a_plain_folder_keeps_its_order_and_its_comparison(judge, folder, version):
    files = {name: text for name, text in SMALL.items()
             if name != "problem.yaml" and not name.startswith("data/")}
    source = package(folder, {**files, "judge.yaml": "compare: {float_tolerance: 0.1}\n",
                              "case 2.in": "2\r\n", "case 2.out": "2.01\r\n",
                              "case 10.in": "10\n", "case 10.out": "10\n"})
    export(judge, source, version, folder / "echo")
    verdict = judge.verdict(folder / "echo", source / "submissions/accepted/echo.py")
    assert [(test["name"], test["verdict"]) for test in verdict["tests"]] == [
        ("secret/1-case_2", "AC"), ("secret/2-case_10", "AC")]
    assert (folder / "echo/data/secret/1-case_2.in").read_bytes() == b"2\n"


def test_a_zip_is_reproducible_and_holds_one_valid_folder(judge, folder):
    source = package(folder, SMALL)
    out = folder / "My-Echo.kpp"
    assert "rename it to myecho.kpp" in export(judge, source, "2025-09", out)["warnings"][0]
    first = out.read_bytes()
    os.utime(source / "data/secret/1.in", (0, 0))
    export(judge, source, "2025-09", out, env={"TZ": "JST-9"})
    assert out.read_bytes() == first
    with zipfile.ZipFile(out) as archive:
        assert all(re.fullmatch(r"myecho(/\w[\w.-]*)+", name) for name in archive.namelist())


def test_a_linked_test_stays_a_link_inside_the_package(judge, folder):
    source = package(folder, SMALL)
    for ending in ["in", "ans"]:
        shutil.move(source / f"data/secret/1.{ending}", folder / f"outside.{ending}")
        for name in "12":
            (source / f"data/secret/{name}.{ending}").symlink_to(folder / f"outside.{ending}")
    export(judge, source, "legacy", folder / "echo")
    assert (folder / "echo/data/secret/2.in").resolve() == folder / "echo/data/secret/1.in"
    export(judge, source, "legacy", folder / "echo.zip")
    verdict = judge.verdict(folder / "echo.zip", source / "submissions/accepted/echo.py")
    assert [test["verdict"] for test in verdict["tests"]] == ["AC", "AC"]


def test_what_is_expected_of_each_group_survives_an_export(judge, folder):
    rules = ("rejected/only_a.py:\n  score: 70\n  secret/g1: {permitted: [AC]}\n"
             "  secret/g2: {required: [WA], score: [10, 40]}\n")
    source = package(folder, {**GROUPED, "submissions/rejected/only_a.py": "print('a')\n",
                              "submissions/submissions.yaml": rules})
    export(judge, source, "2025-09", folder / "echo")
    assert judge("verify", "--strict", folder / "echo").status == 0
    [only_a] = (folder / "echo").glob("submissions/*/only_a.py")
    only_a.write_text("print('b')\n")
    result = judge("verify", folder / "echo")
    assert result.status == 1 and "not as expected" in result.stdout
    [written] = yaml.safe_load((folder / "echo/submissions/submissions.yaml").read_text()).values()
    assert written["score"] == 70 and written["secret/g1"] == {"permitted": ["AC"]}
    assert written["secret/g2"] == {"required": ["WA"], "score": [10, 40]}


def test_legacy_files_each_rejected_example_by_its_verdict(judge, folder):
    source = package(folder, {
        **SMALL, "problem.yaml": "problem_format_version: 2025-09\nlimits: {time_limit: 0.2}\n",
        "submissions/rejected/wrong.py": "print(1)\n",
        "submissions/rejected/slow.c": "int main(void) { for (;;); }\n"})
    export(judge, source, "legacy", folder / "echo")
    for name in ["wrong_answer/wrong.py", "time_limit_exceeded/slow.c"]:
        assert (folder / "echo/submissions" / name).exists()


def test_a_legacy_verdict_may_still_be_followed_by_other_failures(judge, folder):
    source = package(folder, {
        **SMALL, "problem.yaml": "name: Echo\n", ".timelimit": "1\n",
        "data/secret/2.in": "b\n", "data/secret/2.ans": "b\n",
        "submissions/wrong_answer/then_crashes.py": "print(1 / (input() == 'a'))\n"})
    export(judge, source, "2025-09", folder / "echo")
    result = judge("verify", folder / "echo")
    assert result.status == 0 and "wrong_answer/then_crashes.py" in result.stdout


@pytest.mark.parametrize("settings, complaint", [
    ("grader_flags: max\n", "takes the greatest or the average"),
    ("on_reject: break\ngrader_flags: sum\n", "only until its first failure"),
    ("reject_score: 1\n", "gives points for a failure"),
])
def test_legacy_scoring_that_would_change_is_refused(judge, folder, settings, complaint):
    source = package(folder, {**SMALL, "problem.yaml": "type: scoring\n", ".timelimit": "1\n",
                              "data/secret/2.in": "b\n", "data/secret/2.ans": "b\n",
                              "data/secret/testdata.yaml": settings})
    result = judge("export", source, "--format", "2025-09", "--out", folder / "a.zip")
    assert result.status == 2 and complaint in result.stderr


@pytest.mark.parametrize("version", FORMATS)
def test_a_checker_included_files_and_credits_are_exported(judge, folder, version):
    source = package(folder, {
        **SMALL,
        "problem.yaml": SMALL["problem.yaml"] + "credits: {authors: [First Club, Second Club]}\n"
                                                "keywords: [warm up, echo]\n",
        "output_validator/check.py": "raise SystemExit(42 if input() in ['a', 'A!'] else 43)\n",
        "include/default/shout.py": "def shout(text):\n    return text.upper() + '!'\n"})
    write_files(folder, {"loud/main.py": "from shout import shout\nprint(shout(input()))\n",
                         "wrong.py": "print('b')\n"})
    export(judge, source, version, folder / "echo")
    verdicts = judge.verdicts(folder / "echo", folder / "loud", folder / "wrong.py")
    assert [line["verdict"] for line in verdicts] == ["AC", "WA"]
    export(judge, folder / "echo", "2025-09", folder / "again")
    metadata = yaml.safe_load((folder / "again/problem.yaml").read_text())
    assert metadata["credits"] == {"authors": ["First Club", "Second Club"]}
    assert metadata["keywords"] == ["warm-up" if version == "legacy" else "warm up", "echo"]


def test_an_example_without_a_folder_is_named(judge, folder):
    source = package(folder, {**SMALL, "submissions/compile_error/bad.c": "int\n",
                              "submissions/rejected/crash.py": "1 / 0\n"})
    assert export(judge, source, "legacy", folder / "echo")["left_out"] == ["compile_error/bad.c"]
    assert (folder / "echo/submissions/run_time_error/crash.py").exists()


@pytest.mark.parametrize("version, files, complaint", [
    ("legacy", {**SMALL, "statement/problem.en.md": None}, "no statement"),
    ("2025-09", {**SMALL, "input_validators/any.py": None}, "no input validator"),
    ("2025-09", {**SMALL, "submissions/accepted/echo.py": None}, "no accepted solution"),
    ("legacy", {**SMALL, "data/secret/1.yaml": "args: [x]\n"}, "secret/1 gives the submission"),
    ("legacy", {**GROUPED, "data/secret/g2/test_group.yaml":
                "max_score: 60\nrequire_pass: secret/g1\n"}, "secret/g2 has require_pass"),
    ("2025-09", {**SMALL, "problem.yaml": "type: scoring\n",
                 "data/testdata.yaml": "accept_score: 0.5\n"}, "whole number of points"),
    ("2023", SMALL, "--format must be"),
])
def test_what_cannot_be_expressed_is_refused(judge, folder, version, files, complaint):
    result = judge("export", package(folder, files), "--format", version, "--out", folder / "a.zip",
                   "--no-verify")
    assert result.status == 2 and complaint in result.stderr
    assert os.listdir(folder) == ["source"]


def test_only_a_regular_file_is_replaced(judge, folder):
    source = package(folder, SMALL)
    (folder / "link.zip").symlink_to(source / "problem.yaml")
    for out in [folder / "link.zip", source]:
        result = judge("export", source, "--format", "legacy", "--out", out)
        assert result.status == 2 and str(out) in result.stderr
    assert (folder / "link.zip").read_text() == SMALL["problem.yaml"]
