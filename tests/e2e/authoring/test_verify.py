import shutil
from xml.etree import ElementTree

import pytest

from harness import write_files
from packages import (CRASH, NEAR, RIGHT, SLOW, WRONG, cases, complete, current, legacy,
                      right_unless)

WRONG_THEN_CRASH = right_unless("n > 1", "n = 0 if n == 2 else exit(1)")
WRONG_THEN_SLOW = right_unless("n > 1", "while n == 3: pass\n    n = 0")


def verify(judge, folder, files, *flags):
    result = judge("verify", "--json", write_files(folder / "package", files), *flags)
    *verdicts, findings = result.lines
    assert findings["type"] == "findings"
    return result.status, {line["submission"].split("submissions/")[-1]: line
                           for line in verdicts}, findings


def expectations(verdicts):
    return {name: line["as_expected"] for name, line in verdicts.items()}


def examples(table):
    return {f"submissions/{name}": source for name, (source, _) in table.items()}


def check_table(judge, folder, package, table):
    status, verdicts, _ = verify(judge, folder, {**package, **examples(table)})
    assert expectations(verdicts) == {name: ok for name, (_, ok) in table.items()}
    assert status == (0 if all(ok for _, ok in table.values()) else 1)
    return verdicts


def test_legacy_folders_go_by_the_verdict_and_then_by_any_test(judge, folder):
    package = {**legacy(), ".timelimit": "0.5", **cases("secret", 2, 3)}
    verdicts = check_table(judge, folder, package, {
        "accepted/right.py": (RIGHT, True),
        "accepted/wrong.py": (WRONG, False),
        "accepted/broken.c": ("int main( {", False),
        "wrong_answer/wrong_then_crash.py": (WRONG_THEN_CRASH, True),
        "wrong_answer/right.py": (RIGHT, False),
        "time_limit_exceeded/wrong_then_slow.py": (WRONG_THEN_SLOW, True),
        "run_time_error/forks.py": ("import os\nos.fork()\n", True),
        "runtime_error/crash.py": (CRASH, True),
        "compile_error/broken.c": ("int main( {", True),
        "mixed/tagged.py": ("# @EXPECTED_RESULTS@: TIMELIMIT, RUN-ERROR\n" + CRASH, True),
        "wrong_answer/stale_tag.py": ("# @EXPECTED_RESULTS@: CORRECT\n" + WRONG, True),
        "mixed/mistagged.py": ("# @EXPECTED_RESULTS@: CORRECT\n" + CRASH, False),
    })
    assert verdicts["accepted/wrong.py"]["expected"] == "accepted"
    assert verdicts["accepted/wrong.py"]["mismatch"] == "got WA, not AC"


def test_2025_expectations_hold_for_every_test(judge, folder):
    verdicts = check_table(judge, folder, {**current(seconds=0.5), **cases("secret", 2, 3)}, {
        "accepted/right.py": (RIGHT, True),
        "wrong_answer/wrong.py": (WRONG, True),
        "wrong_answer/wrong_then_crash.py": (WRONG_THEN_CRASH, False),
        "time_limit_exceeded/wrong_then_slow.py": (WRONG_THEN_SLOW, False),
        "brute_force/crash.py": (CRASH, True),
        "rejected/wrong_then_crash.py": (WRONG_THEN_CRASH, True),
    })
    assert "RTE on secret/3" in verdicts["wrong_answer/wrong_then_crash.py"]["mismatch"]


def test_submissions_yaml_adds_and_replaces_rules(judge, folder):
    package = {
        **current("type: scoring\n"), **cases("secret/a", 2), **cases("secret/b", 3),
        "data/secret/a/test_group.yaml": "max_score: 40",
        "data/secret/b/test_group.yaml": "max_score: 60",
        "output_validator/v.py": NEAR,
        "submissions/submissions.yaml": """
            wrong_answer: {permitted: [AC, WA, RTE]}
            other/{low,high}.py: {score: [30, 50], secret/b: {score: 0, required: [WA]}}
            other/high.py: {score: 41}
            other/says*: {message: wanted 6}
            other/silent.py: {message: wanted 7}
            other/odd.txt: {language: python3, permitted: [AC]}
            other/many: {entrypoint: b.py, permitted: [AC]}
        """.replace("\n            ", "\n"),
        "submissions/other/many/a.py": WRONG, "submissions/other/many/b.py": RIGHT}
    partial = right_unless("n == 3", "n = 0")
    _, verdicts, _ = verify(judge, folder, {**package, **examples({
        "accepted/right.py": (RIGHT, True), "wrong_answer/mixed.py": (WRONG_THEN_CRASH, True),
        **{f"other/{name}.py": (partial, True) for name in ["low", "high", "says", "silent"]},
        "other/odd.txt": (RIGHT, True)})})
    assert len(verdicts) == 8
    assert {name: line["mismatch"] for name, line in verdicts.items() if line["mismatch"]} == {
        "other/high.py": "scored 40, not 41",
        "other/silent.py": 'no judge\'s message has "wanted 7"'}


def test_spaces_around_the_alternatives_of_a_glob_are_ignored(judge, folder):
    rules = "other/{ a, b c }.py:\n  secret/{2, 3}: {permitted: [AC]}\n"
    package = {**current(), **cases("secret", 2, 3), "submissions/submissions.yaml": rules}
    check_table(judge, folder, package, {
        "accepted/right.py": (RIGHT, True),
        "other/a.py": (right_unless("n == 1", "n = 0"), True),
        "other/b c.py": (right_unless("n == 3", "n = 0"), False)})


def test_an_accepted_solution_whose_failures_are_forgiven_is_warned_of(judge, folder):
    package = complete({**legacy("type: scoring\n"), **cases("secret", 2, 3),
                        "data/testdata.yaml": "on_reject: continue\ngrader_flags: always_accept\n",
                        "submissions/accepted/half.py": right_unless("n == 3", "n = 0")})
    status, _, findings = verify(judge, folder, package)
    assert status == 0
    assert ["half.py: fails some tests" in warning for warning in findings["warnings"]] == [True]


def test_partial_solutions_must_fall_short(judge, folder):
    package = {**legacy("type: scoring\n"), **cases("secret", 2, 3),
               "judge.yaml": "scoring: kattis\n",
               "data/testdata.yaml": "on_reject: continue\ngrader_flags: accept_if_any_accepted\n"}
    partial = right_unless("n == 3", "n = 0")
    check_table(judge, folder, package, {
        "accepted/right.py": (RIGHT, True),
        "partially_accepted/partial.py": (partial, True),
        "partially_accepted/right.py": (RIGHT, False),
        "partial/two.py": ("# @EXPECTED_SCORE@: 2\n" + partial, True),
        "partial/one.py": ("# @EXPECTED_SCORE@: 1\n" + partial, False)})


@pytest.mark.parametrize("base", [legacy(), current()], ids=["legacy", "2025-09"])
def test_a_complete_package_passes_strictly(each_user, folder, base):
    package = complete({**base, **cases("secret", 2)})
    status, _, findings = verify(each_user, folder, package, "--strict")
    assert (status, findings["passed"]) == (0, True)


@pytest.mark.parametrize("files, kind, words", [
    ({"input_validators/format.ctd": "INT(0,9)"}, "skipped", "format.ctd"),
    ({"submissions/accepted/a.rb": "exit"}, "skipped", "a.rb"),
    ({"submissions/accepted/A.class": b"\xca\xfe\xba\xbe\0"}, "skipped", "A.class"),
    ({"submissions/accepted/old.py": "print 2 * int(raw_input())\n"}, "skipped", "Python 2"),
    ({"submissions/accepted/old.py": "#" * 9000 + "\nprint 2\n"}, "skipped", "Python 2"),
    ({"submissions/other/a.py": RIGHT}, "skipped", "other/a.py"),
    ({"static_validator/v.py": ""}, "skipped", "static"),
    ({"problem.yaml": "validation: custom", "output_validators/v.rb": "x"}, "skipped", "v.rb"),
    ({"problem.yaml": "license: mine"}, "warnings", "problem.yaml:1: license"),
    ({"problem.yaml": "nmae: x"}, "warnings", 'did you mean "name"'),
    ({"data/secret/2.in": "2\r\n"}, "warnings", "CRLF"),
    ({"data/secret/testdata.yaml": "accept_score: 5"}, "warnings", '"type: scoring"'),
    ({"submissions/submissions.yaml": "accepted: {author: Ann}"}, "warnings", 'mean "authors"'),
    ({"submissions/submissions.yaml": "accepted: {secret: {permited: [AC]}}"}, "warnings",
     'mean "permitted"'),
    ({"submissions/submissions.yaml": "accepted:\n  secret/3: {permitted: [AC]}"}, "warnings",
     ':2: "secret/3" matches no test'),
])
def test_skips_and_warnings_are_listed_and_fail_when_strict(judge, folder, files, kind, words):
    package = {**complete({**legacy(), **cases("secret", 2)}), **files}
    status, _, findings = verify(judge, folder, package)
    assert status == 0
    assert [words in finding for finding in findings[kind]] == [True]
    assert verify(judge, folder, package, "--strict")[0] == 1


def test_a_language_that_is_not_installed_is_skipped(judge, folder):
    table = write_files(folder, {"own.yaml": "c: {compile: [no-such-compiler]}"}) / "own.yaml"
    package = write_files(folder / "p", complete({**legacy(), "submissions/accepted/a.c": "x"}))
    findings = judge("verify", "--json", package, env={"JUDGE_LANGUAGES": str(table)}).lines[-1]
    assert findings["passed"]
    assert ["a.c" in text and "not installed" in text for text in findings["skipped"]] == [True]


@pytest.mark.parametrize("files, words", [
    (cases("secret", 101), "101.in: is not valid"),
    ({"data/invalid_input/fine.in": "5\n", "data/invalid_input/bad.in": "-1\n"},
     "fine.in: no input"),
    ({f"data/invalid_output/x.{kind}": "1\n" for kind in ["in", "ans", "out"]}, "accepts it"),
    ({"data/valid_output/x.in": "1\n", "data/valid_output/x.ans": "2\n",
      "data/valid_output/x.out": "3\n"}, "rejects it"),
    ({"input_validators/broken.c": "int main( {"}, "broken.c"),
])
def test_the_validators_are_run_on_the_data(judge, folder, files, words):
    package = complete({**current(), **cases("secret", 2), **files})
    status, _, findings = verify(judge, folder, package)
    assert status == 1
    assert [words in error for error in findings["errors"]] == [True]


def test_an_invalid_input_that_cannot_be_read_does_not_count_as_rejected(judge, folder):
    package = write_files(folder / "package", complete({
        **current(), **cases("secret", 2), "data/invalid_input/bad.in": "-1\n"}))
    (package / "data/invalid_input/gone.in").symlink_to("nowhere")
    status, _, findings = verify(judge, folder, {})
    assert (status, ["gone.in" in error for error in findings["errors"]]) == (1, [True])


def test_many_warnings_do_not_add_up_to_an_error(judge, folder):
    shown = {f"data/sample/{n}.out": "0\n" for n in range(1, 12)}
    status, _, findings = verify(judge, folder, complete({
        **current(), **cases("sample", *range(1, 12)), **cases("secret", 20), **shown,
        "judge.yaml": ""}))
    assert (status, findings["warnings"][-1]) == (0, "1 more files fail in the same check")


def test_a_linked_input_is_validated_with_each_groups_flags(judge, folder):
    package = write_files(folder / "package", complete({
        **legacy(), "input_validators/v.py": "import sys\nsys.exit(42 + len(sys.argv[1:]))\n",
        "data/secret/testdata.yaml": "input_validator_flags: refuse"}))
    for kind in ["in", "ans"]:
        (package / f"data/secret/1.{kind}").symlink_to(f"../sample/1.{kind}")
    [error] = verify(judge, folder, {})[2]["errors"]
    assert "secret/1.in" in error


def test_the_margins_are_shown_and_a_derived_limit_can_be_pinned(judge, folder):
    package = write_files(folder / "package", complete({
        "problem.yaml": "limits: {time_multiplier: 1}", **cases("secret", 2),
        "submissions/time_limit_exceeded/slow.py": SLOW}))
    timing = judge("verify", "--json", package).lines[-1]["time_limit"]
    assert (timing["cpu_ms"], timing["source"]) == (1000, "derived")
    assert timing["slowest_accepted"]["submission"] == "accepted/right.py"
    assert timing["fastest_too_slow"]["stopped"] and timing["fastest_too_slow"]["cpu_ms"] >= 2000
    assert not (package / ".timelimit").exists()
    text = judge("verify", "--pin", package).stdout
    assert "1 s, stored" in text and "fastest too slow  over" in text
    assert (package / ".timelimit").read_text() == "1\n"


def test_the_grid_has_a_character_for_each_test(judge, folder):
    package = complete({**current(), **cases("secret", 2, 3),
                        "submissions/wrong_answer/mixed.py": WRONG_THEN_CRASH})
    lines = judge("verify", write_files(folder / "p", package)).stdout.splitlines()
    rows = [line.split("  judged under")[0] for line in lines if ".py " in line]
    assert [row[0] + row[-4:] for row in rows] == ["✓. ..", "✗. WR"]


def test_a_tree_goes_on_past_a_broken_package_and_reports_to_junit(judge, folder):
    good = complete({**legacy(), **cases("secret", 2)})
    write_files(folder / "tree/a", {**good, "problem.yaml": "limits: [oops"})
    write_files(folder / "tree/deep/b<&>", {
        **good, "submissions/accepted/echo\x01.py": "print('<MARKER>')",
        "input_validators/x.ctd": "x"})
    shutil.make_archive(folder / "tree/z", "zip", write_files(folder / "zipped", good))
    shutil.make_archive(folder / "tree/notes", "zip", write_files(folder / "notes", {"a.txt": ""}))
    result = judge("verify", "--json", folder / "tree", "--junit", folder / "report.xml")
    assert result.status == 2
    assert [(line["problem"], line["passed"]) for line in result.lines if "passed" in line] == [
        ("a", False), ("b<&>", False), ("z", True)]
    assert result.lines[-2]["submission"].endswith("tree/z.zip/submissions/accepted/right.py")
    suites = ElementTree.parse(folder / "report.xml").getroot()
    assert [[suite.get(key) for key in ["name", "tests", "failures", "errors", "skipped"]]
            for suite in suites] == [["a", "1", "0", "1", "0"], ["b<&>", "3", "1", "0", "1"],
                                     ["z", "1", "0", "0", "0"]]
    assert 'got "<MARKER>"' in suites.find(".//failure").text


def test_finding_no_package_is_an_error(judge, folder):
    result = judge("verify", write_files(folder, {"docs/readme.txt": ""}))
    assert result.status == 2
    assert "no problem package found" in result.stderr


def test_a_package_that_nothing_solves_does_not_pass(judge, folder):
    status, _, findings = verify(judge, folder, legacy())
    assert status == 1
    assert "no accepted submission" in findings["errors"][0]
