"""judge run: verdicts, flags, scoring, comparison, and what it prints."""

import os
import pty
import shutil
import signal
from contextlib import suppress
from dataclasses import replace

import pytest

from harness import write_files
from processes import finish, running, status_of, waiting_program
from small_problems import ECHOES, PROBLEM_YAML, RIGHT, VERDICTS, WAITS, names, one_test, package

WRONG = VERDICTS / "always_three.c"


def echo_tests(outcomes):
    """Files on which echoes.c passes where {name: passes} says so."""
    files = {}
    for name, passes in outcomes.items():
        files[f"{name}.in"] = "right\n" if passes else "wrong\n"
        files[f"{name}.ans"] = "right\n"
    return files


def subtasks(folder, groups, sample=True):
    """A scored package of {group: (settings, whether each test passes)}."""
    files = echo_tests({"data/sample/1": sample})
    for name, (settings, outcomes) in groups.items():
        files[f"data/secret/{name}/test_group.yaml"] = settings
        files |= echo_tests({f"data/secret/{name}/{number}": passes
                             for number, passes in enumerate(outcomes, 1)})
    return package(folder, files, "type: scoring\n")


def group_results(verdict):
    return [(group["verdict"], group["score"]) for group in verdict["groups"]]


@pytest.mark.parametrize("program, flags, code, words", [
    ("always_three.c", [], "WA", "wrong answer on 2"),
    ("spins.c", ["--time-limit", 0.1], "TLE", "time limit of 0.1 s"),
    ("waits.c", ["--time-limit", 0.05], "TLE", "wall-clock limit of 1.1 s"),
    ("hoards.c", ["--memory-limit", 32], "MLE", "memory limit of 32 MiB"),
    ("floods.c", [], "OLE", "output limit of 8 MiB"),
    ("crashes.c", [], "RTE", "SIGSEGV"),
    ("gives_up.c", [], "RTE", "exited with status 7"),
    ("forks.c", [], "SV", "forbidden system call clone"),
    ("typo.c", [], "CE", "compile"),
])
def test_a_real_program_earns_each_failure(judge, sum_problem, program, flags, code, words):
    result = judge("run", sum_problem, VERDICTS / program, "--json", *flags)
    [verdict] = result.lines
    assert (result.status, verdict["verdict"], verdict["score"]) == (1, code, 0)
    assert words in verdict["message"]
    assert verdict["compile"]["ok"] == bool(verdict["tests"]) == (code != "CE")


def test_a_test_that_disappears_during_a_run_is_still_judged(judge, sum_problem):
    write_files(sum_problem, {"2.ans": "3\n"})
    with running(judge, "run", "--json", "-j1", "--time-limit", 60, sum_problem, WAITS) as process:
        first = waiting_program(process)
        (sum_problem / "2.ans").unlink()
        os.kill(first, signal.SIGUSR1)
        os.kill(waiting_program(process, other_than=[first]), signal.SIGUSR1)
        [verdict] = finish(process).lines
    assert [test["verdict"] for test in verdict["tests"]] == ["AC", "AC"]


def test_a_judge_error_outranks_all(judge, sum_problem):
    write_files(sum_problem, {"output_validator/check.py": "raise SystemExit(1)\n"})
    result = judge("run", "--json", sum_problem, "absent.c", RIGHT, VERDICTS / "typo.c")
    unread, failed, rejected = result.lines
    assert (result.status, unread["type"], rejected["verdict"]) == (3, "error", "CE")
    assert (failed["verdict"], failed["score"]) == ("JE", None)


@pytest.mark.parametrize("batch, status", [
    ([RIGHT, RIGHT], 0), ([WRONG, RIGHT], 1), (["absent.c", WRONG, RIGHT], 2)])
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_the_highest_exit_status_wins(judge, sum_problem, batch, status, flags):
    assert judge("run", sum_problem, *batch, *flags).status == status


def test_lines_come_in_argument_order(judge, sum_problem):
    batch = [VERDICTS / "spins.c", RIGHT, WRONG, RIGHT]
    verdicts = judge.verdicts(sum_problem, *batch, "--time-limit", 0.2, "-j", 2)
    assert [line["submission"] for line in verdicts] == list(map(str, batch))
    assert [line["verdict"] for line in verdicts] == ["TLE", "AC", "WA", "AC"]


def test_the_json_of_a_wrong_answer(judge, sum_problem):
    verdict = judge.verdict(sum_problem, WRONG)
    assert verdict.items() >= {
        "schema": 1, "type": "verdict", "problem": "sum", "submission": str(WRONG),
        "language": "c", "mode": "program", "verdict": "WA", "message": "wrong answer on 2",
        "judge_message": 'line 1: expected "42", got "3"', "score": 0, "max_score": 100,
        "groups": []}.items()
    assert verdict["limits"].items() >= {
        "cpu_ms": 1000, "wall_ms": 3000, "memory_kib": 262144, "output_kib": 8192}.items()
    assert verdict["compile"]["toolchain"].startswith("gcc ")
    assert verdict["tests"][0].items() >= {
        "name": "1", "verdict": "AC", "exit_code": 0, "signal": None, "score": None,
        "message": "", "judge_message": ""}.items()
    for measure in ["cpu_ms", "wall_ms", "memory_kib"]:
        assert verdict[measure] == max(test[measure] for test in verdict["tests"])


def test_how_a_program_ended_is_recorded_and_its_errors_are_kept_from_the_author(judge, folder):
    crashed, gave_up = judge.verdicts(one_test(folder), VERDICTS / "crashes.c",
                                      VERDICTS / "gives_up.c")
    assert crashed["tests"][0].items() >= {"exit_code": None, "signal": signal.SIGSEGV}.items()
    assert gave_up["tests"][0].items() >= {"exit_code": 7, "signal": None}.items()
    assert "giving up" in gave_up["judge_message"] and "giving up" not in gave_up["message"]


def test_judging_stops_at_a_failure_unless_all_is_given(judge, folder):
    write_files(folder, echo_tests({"1": True, "2": False, "3": True, "4": False}))
    assert names(judge.verdict(folder, ECHOES)) == ["1", "2"]
    verdict = judge.verdict(folder, ECHOES, "--all")
    assert [test["verdict"] for test in verdict["tests"]] == ["AC", "WA", "AC", "WA"]
    assert (verdict["message"], verdict["score"]) == ("wrong answer on 2", 0)


def test_samples_runs_nothing_secret(judge, folder):
    problem = subtasks(folder, {"a": ("max_score: 100", [False])})
    verdict = judge.verdict(problem, ECHOES, "--samples")
    assert (verdict["verdict"], names(verdict), verdict["max_score"]) == ("AC", ["sample/1"], 0)


def test_language_overrides_the_extension(judge, sum_problem, folder):
    write_files(folder, {"sum.c": "print(sum(map(int, input().split())))\n"})
    verdict = judge.verdict(sum_problem, folder / "sum.c", "--language", "python3")
    assert (verdict["verdict"], verdict["language"]) == ("AC", "python3")


def test_flags_override_judge_yaml_which_overrides_the_package(judge, folder):
    problem = package(folder, {"data/secret/1.in": "", "data/secret/1.ans": "3\n"})

    def outcome(*flags):
        verdict = judge.verdict(problem, VERDICTS / "hoards.c", *flags)
        return verdict["verdict"], verdict["limits"]["cpu_ms"], verdict["limits"]["memory_kib"]

    assert outcome() == ("AC", 5000, 2048 * 1024)
    write_files(problem, {"judge.yaml": "time_limit: 4\nmemory_limit: 32\n"})
    assert outcome() == ("MLE", 4000, 32 * 1024)
    assert outcome("--time-limit=3.5", "--memory-limit=200") == ("AC", 3500, 200 * 1024)


@pytest.mark.parametrize("flags", [[], ["--all"]])
def test_the_result_does_not_depend_on_jobs(judge, folder, flags):
    problem = subtasks(folder, {
        "a": ("max_score: 10", [True] * 9),
        "b": ("max_score: 20", [True] * 5 + [False, True, False] * 3),
        "c": ("{max_score: 30, score_aggregation: sum}", [True, False, True] * 5),
        "d": ("{max_score: 40, require_pass: secret/b}", [True] * 9)})

    def results(jobs, copies):
        return [(line["verdict"], line["message"], line["score"], line["groups"],
                 [(test["name"], test["verdict"], test["score"]) for test in line["tests"]])
                for line in judge.verdicts(problem, *[ECHOES] * copies, "-j", jobs, *flags)]

    [alone] = results(1, 1)
    assert alone[:3] == ("WA", "wrong answer on secret/b/11", 30)
    assert results(2, 1) + results(2, 5) == [alone] * 6


@pytest.mark.parametrize("rule, outcomes, score, listed", [
    ("pass-fail", [True, True, True, True], 60, 4),
    ("pass-fail", [True, False, True, True], 0, 2),
    ("sum", [True, False, True, True], 45, 4),
    ("min", [True, True, True, True], 60, 4),
    ("min", [True, False, True, True], 0, 2),
])
def test_aggregation(judge, folder, rule, outcomes, score, listed):
    problem = subtasks(folder, {"a": (f"max_score: 60\nscore_aggregation: {rule}\n", outcomes),
                                "b": ("max_score: 40\n", [True])})
    verdict = judge.verdict(problem, ECHOES)
    assert group_results(verdict) == [("AC" if all(outcomes) else "WA", score), ("AC", 40)]
    assert (verdict["score"], verdict["max_score"]) == (score + 40, 100)
    assert len(verdict["tests"]) == 1 + listed + 1


def test_scores_may_be_fractional(judge, folder):
    problem = package(folder, echo_tests({f"data/secret/{n}": n > 1 for n in [1, 2, 3]}),
                      "type: scoring\n")
    assert judge.verdict(problem, ECHOES)["score"] == pytest.approx(200 / 3)


@pytest.mark.parametrize("sample, first, results", [
    (True, True, [("AC", 20), ("AC", 30), ("AC", 50)]),
    (True, False, [("WA", 0), (None, 0), ("AC", 50)]),
    (False, True, [("AC", 20), ("AC", 30), (None, 0)]),
])
def test_require_pass(judge, folder, sample, first, results):
    problem = subtasks(folder, {"a": ("max_score: 20", [first]),
                                "b": ("{max_score: 30, require_pass: secret/a}", [True]),
                                "c": ("{max_score: 50, require_pass: [sample]}", [True])}, sample)
    for flags in [[], ["--all"]]:
        verdict = judge.verdict(problem, ECHOES, *flags)
        assert group_results(verdict) == results
        assert verdict["score"] == sum(score for _, score in results)


@pytest.mark.parametrize("output, answer, flags, settings, plain, flagged", [
    ("YES", "yes", "[case_sensitive]", "{case_sensitive: true}", "AC", "WA"),
    ("1  2", "1 2", "[space_change_sensitive]", "space_change_sensitive", "AC", "WA"),
    ("0.3334", "0.3333", "[float_tolerance, '1e-3']", "{float_tolerance: 1e-3}", "WA", "AC"),
    ("1001", "1000", "[float_relative_tolerance, '0.01']", "[float_relative_tolerance, 0.01]",
     "WA", "AC"),
    ("1001", "1000", "[float_absolute_tolerance, '0.01']", "{float_absolute_tolerance: 0.01}",
     "WA", "WA"),
])
def test_comparison_flags(judge, folder, output, answer, flags, settings, plain, flagged):
    problem = package(folder, {
        "data/sample/1.in": output, "data/sample/1.ans": answer,
        "data/secret/1.in": output, "data/secret/1.ans": answer,
        "data/secret/test_group.yaml": f"output_validator_args: {flags}\n"})
    verdict = judge.verdict(problem, ECHOES, "--all")
    assert [test["verdict"] for test in verdict["tests"]] == [plain, flagged]
    problem = write_files(folder / "plain", {"1.in": output, "1.ans": answer,
                                             "judge.yaml": f"compare: {settings}\n"})
    assert judge.verdict(problem, ECHOES)["verdict"] == flagged


def test_a_plain_folder_is_read_as_people_name_files(judge, folder):
    write_files(folder, {
        "t10.in": "a", "t10.ans": "a", "t2.in": "b", "t2.out": "b", "T1.IN": "c", "T1.OUT": "c",
        "t3.in": "d", "t3.ans": "d", "t3.out": "a student's own output",
        "x y/10.in": "", "x y/10.ans": "", "x y/9.in": "é", "x y/9.Ans": "é",
        "._t2.in": "junk", "__MACOSX/t2.in": "junk", "notes.txt": "", "stray.ans": ""})
    result = judge("run", f"{folder}/", ECHOES, "--json")
    assert names(result.lines[0]) == ["T1", "t2", "t3", "t10", "x y/9", "x y/10"]
    assert result.status == 0 and "stray.ans: looks like a test's file" in result.stderr


@pytest.mark.parametrize("encoding, newline", [
    ("utf-8-sig", "\n"), ("utf-8", "\r\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_tests_saved_on_windows_are_cleaned_unless_bytes_are_exact(judge, folder, encoding,
                                                                   newline):
    saved = f"1{newline}2{newline}".encode(encoding)
    write_files(folder, {"1.in": saved, "1.ans": f"4{newline}".encode(encoding),
                         "judge.yaml": "compare: space_change_sensitive\n"})
    assert judge.verdict(folder, VERDICTS / "counts_bytes.c")["verdict"] == "AC"
    write_files(folder, {"1.ans": f"{len(saved)}\n", "judge.yaml": "exact_bytes: true\n"})
    assert judge.verdict(folder, VERDICTS / "counts_bytes.c")["verdict"] == "AC"


def test_a_problem_may_restrict_the_languages(judge, folder):
    write_files(folder, {"three.py": "print(3)\n"})
    allowed, other = judge.verdicts(one_test(folder, "languages: [c]\n"), RIGHT,
                                    folder / "three.py")
    assert (allowed["verdict"], other["verdict"]) == ("AC", "CE")
    assert "takes c, not python3" in other["message"]


@pytest.mark.parametrize("settings, program, code", [
    ("flags: {c: [-DANSWER=3]}", "prints_macro.c", "AC"),
    ("flags: {c: -O0 -DANSWER=4}", "prints_macro.c", "WA"),
    ("flags: {cpp: [-DANSWER=3]}", "prints_macro.c", "CE"),
    ("processes: 2", "forks.c", "AC"),
])
def test_settings_reach_the_compiler_and_the_box(judge, folder, settings, program, code):
    assert judge.verdict(one_test(folder, settings), VERDICTS / program)["verdict"] == code


@pytest.mark.parametrize("change, flags, same", [
    ({"statement/problem.en.md": "Words.", "submissions/accepted/a.py": "print()"}, [], True),
    ({"problem.yaml": PROBLEM_YAML + "type: scoring\nname: Other # comment\n"}, [], True),
    ({"data/secret/a/1.in": "right\r\n"}, [], True),
    ({}, ["--all", "-j1", "--samples", "--time-limit", 5], True),
    ({}, ["--time-limit", 4], False),
    ({}, ["--memory-limit", 100], False),
    ({"data/secret/a/1.in": "RIGHT\n"}, [], False),
    ({"data/secret/a/1.ans": "RIGHT\n"}, [], False),
    (echo_tests({"data/secret/a/2": True}), [], False),
    ({"data/secret/a/test_group.yaml": "{max_score: 100, score_aggregation: sum}"}, [], False),
    ({"judge.yaml": "compare: case_sensitive"}, [], False),
    ({"judge.yaml": "flags: {c: [-O0]}"}, [], False),
    ({"judge.yaml": "output_limit: 1"}, [], False),
])
def test_the_problem_hash_follows_what_decides_a_verdict(judge, folder, change, flags, same):
    problem = subtasks(folder, {"a": ("max_score: 100", [True])})
    copy = write_files(shutil.copytree(problem, folder / "copy"), change)
    before = judge.verdict(problem, ECHOES)["problem_hash"]
    assert (judge.verdict(copy, ECHOES, *flags)["problem_hash"] == before) == same


@pytest.mark.parametrize("program, words", [
    ("right.c", ["sum: 2 tests, 1 s, 256 MiB", "AC  ", " ms", " MiB", "%"]),
    ("always_three.c", ["WA  ", "wrong answer on 2", 'expected "42", got "3"']),
    ("crashes.c", ["RTE  ", "SIGSEGV (invalid memory access)"]),
    ("forks.c", ["SV  ", "system call clone"]),
    ("typo.c", ["CE", "compile error", "typo.c:3:", "misspelt", "undeclared"]),
])
@pytest.mark.parametrize("others", [[], [RIGHT]])
def test_the_table_says_why(judge, sum_problem, program, words, others):
    result = judge("run", sum_problem, VERDICTS / program, *others)
    assert [word for word in words if word not in result.stdout] == []
    assert result.stderr == "" and "\x1b" not in result.stdout


def test_the_table_shows_subtasks_or_with_verbose_each_test(judge, folder):
    problem = subtasks(folder, {"a": ("max_score: 30", [True, True]),
                                "b": ("max_score: 70", [True, False, True])})
    table = judge("run", problem, ECHOES).stdout
    rows = [line.split()[:4] for line in table.splitlines() if line.startswith("secret/")]
    assert rows == [["secret/a", "AC", "2/2", "30/30"], ["secret/b", "WA", "1/3", "0/70"]]
    assert "30/100 points" in table
    assert "\nsecret/a/2 " in judge("run", problem, ECHOES, "-v").stdout


def on_terminal(judge, streams, *arguments, env):
    """What reaches a terminal that is `streams`, and what reaches the others."""
    ours, theirs = pty.openpty()
    shown = b""
    with running(judge, *arguments, env=env, **dict.fromkeys(streams, theirs)) as process:
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
            while chunk := terminal.read(4096):
                shown += chunk
        return shown.decode(), finish(process)


@pytest.mark.parametrize("streams, env, colour, progress", [
    (["stdout", "stderr"], {}, True, True),
    (["stdout", "stderr"], {"NO_COLOR": "1"}, False, True),
    (["stdout", "stderr"], {"TERM": "dumb"}, False, False),
    (["stdout"], {}, True, False),
    (["stderr"], {}, False, True),
])
def test_colour_and_progress_are_for_terminals(judge, folder, streams, env, colour, progress):
    shown, piped = on_terminal(judge, streams, "run", one_test(folder), VERDICTS / "spins.c",
                               "--time-limit", 0.3, "-j1", env={"TERM": "xterm", **env})
    assert ("\x1b[1;31mTLE" in shown, "░" in shown) == (colour, progress)
    assert piped.status == 1 and "\x1b" not in piped.stdout + piped.stderr


def test_the_judges_memory_does_not_grow_with_the_output(judge, folder):
    problem = one_test(folder, "output_limit: 300\ntime_limit: 60\n")
    with running(replace(judge, sanitized=False), "run", "--json", "-j1", problem,
                 VERDICTS / "floods.c", WAITS) as process:
        program = waiting_program(process)
        peak_kib = int(status_of(process.pid)["VmHWM"].split()[0])
        os.kill(program, signal.SIGUSR1)
        assert [line["verdict"] for line in finish(process).lines] == ["AC", "AC"]
    assert peak_kib < 40 * 1024
