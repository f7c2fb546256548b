"""Programs at the edges of the limits, which judges have been known to misjudge."""

import signal

import pytest

from harness import PROGRAMS, write_files

FIELD = PROGRAMS / "field"

# Each program's verdict, and words from its message. test_languages.py has the malloc loop, the
# vector, the Python list, the Java array and deep recursion.
ENDING = {
    "static_array.c": ("MLE", "256 MiB"),
    "static_arrays_of_gigabytes.c": ("MLE", "256 MiB"),
    "static_array_past_the_machine.c": ("MLE", "256 MiB"),
    "vector_past_the_machine.cpp": ("MLE", "256 MiB"),
    "local_array.c": ("AC", ""),
    "local_array_too_large.c": ("MLE", "stack"),
    "right_then_status_1.c": ("RTE", "status 1"),
    "right_then_abort.c": ("RTE", "SIGABRT"),
    "endless_output.c": ("OLE", "8 MiB"),
    "endless_newlines.c": ("OLE", "8 MiB"),
    "loud_stderr.c": ("AC", ""),
    "loud_stderr_then_fails.c": ("RTE", "status 1"),
    "reads_nothing.c": ("AC", ""),
}
ENDLESS = {
    "system_calls.c": ("TLE", "more than the time limit"),
    "sleep.c": ("TLE", "idle"),
    "deadlock.c": ("TLE", "idle"),
}
EXPECTED = {**ENDING, **ENDLESS}


@pytest.fixture(scope="module")
def lines(judge, temp_root):
    problem = write_files(temp_root / "running", {"1.in": "1 2\n" * 2_000_000, "1.ans": "3\n"})
    found = judge.verdicts(problem, "--time-limit", 20, *(FIELD / name for name in ENDING))
    found += judge.verdicts(problem, "--time-limit", 0.2, *(FIELD / name for name in ENDLESS))
    return dict(zip(EXPECTED, found))


@pytest.mark.parametrize("name", EXPECTED)
def test_gets_its_verdict_and_the_reason(lines, name):
    verdict, words = EXPECTED[name]
    assert lines[name]["verdict"] == verdict, lines[name]
    assert words in lines[name]["message"]


def test_a_failure_after_the_right_output_is_reported_in_its_fields(lines):
    assert lines["right_then_status_1.c"]["tests"][0]["exit_code"] == 1
    assert lines["right_then_abort.c"]["tests"][0]["signal"] == signal.SIGABRT


def test_an_idle_program_is_stopped_by_the_wall_clock(lines):
    line = lines["sleep.c"]
    assert line["cpu_ms"] < line["limits"]["cpu_ms"]
    assert line["wall_ms"] >= line["limits"]["wall_ms"]


def test_only_the_ends_of_standard_error_are_kept(lines):
    kept = lines["loud_stderr_then_fails.c"]["judge_message"]
    assert len(kept) < 20_000
    assert kept.startswith("xxx") and kept.endswith("last words")


def test_a_huge_array_is_mle_on_a_problem_of_many_tests_too(judge, folder):
    """There programs are linked statically, which cannot be done with such an array."""
    write_files(folder, {f"{test}.{kind}": "3\n" for test in range(200) for kind in ["in", "ans"]})
    found = judge.verdicts(folder, "--time-limit", 20, FIELD / "reads_nothing.c",
                           FIELD / "static_array_past_the_machine.c")
    assert [line["verdict"] for line in found] == ["AC", "MLE"]
