"""The cache saves work, and no state of it changes a verdict."""

import os
import shutil
from contextlib import ExitStack
from dataclasses import replace

import pytest

from harness import ORDINARY_UID, PROGRAMS, write_files
from processes import finish, running
from small_problems import RIGHT, VERDICTS, one_test

MIB = 1024 * 1024


@pytest.fixture
def newcomer(judge, folder):
    """A judge whose cache is empty."""
    (folder / "home").mkdir()
    return replace(judge, home=folder / "home")


def cache_of(judge):
    return judge.home / ".cache/judge"


def outcome(judge, problem, source=RIGHT, **options):
    verdict = judge.verdict(problem, source, **options)
    return verdict["verdict"], verdict["compile"]["cached"]


def test_a_source_is_compiled_once_wherever_it_is(newcomer, sum_problem, folder):
    assert outcome(newcomer, sum_problem) == ("AC", False)
    copy = shutil.copy(PROGRAMS / "verdicts/right.c", folder)
    assert outcome(newcomer, one_test(folder), copy) == ("AC", True)
    assert cache_of(newcomer).stat().st_mode & 0o077 == 0


def test_a_change_of_source_or_header_is_compiled(newcomer, folder):
    problem = one_test(folder)
    main = '#include <stdio.h>\n#include "n.h"\nint main(void) { printf("%d", N); }\n'
    source = write_files(folder / "source", {"main.c": main, "n.h": "#define N 3\n"})
    assert outcome(newcomer, problem, source) == ("AC", False)
    write_files(source, {"n.h": "#define N 4\n"})
    assert outcome(newcomer, problem, source) == ("WA", False)
    write_files(source, {"main.c": main.replace("N)", "N - 1)")})
    assert outcome(newcomer, problem, source) == ("AC", False)


def test_each_set_of_flags_has_its_own_entry(newcomer, folder):
    outcomes = [outcome(newcomer, one_test(folder, f"flags: {{c: [-DANSWER={answer}]}}"),
                        VERDICTS / "prints_macro.c") for answer in [3, 4, 3]]
    assert outcomes == [("AC", False), ("WA", False), ("AC", True)]


def test_warnings_are_kept_with_the_program(newcomer, folder):
    write_files(folder, {"warns.c": "#warning take care\nint main(void) {}\n"})
    first, second = [newcomer.verdict(one_test(folder), folder / "warns.c")["compile"]
                     for _ in range(2)]
    assert second["cached"] and "take care" in second["log"] and second["log"] == first["log"]


@pytest.mark.parametrize("damage", [
    lambda content: b"",
    lambda content: content[:len(content) // 2],
    lambda content: content[:-9] + bytes([content[-9] ^ 1]) + content[-8:],
    lambda content: bytes(len(content)),
], ids=["emptied", "truncated", "flipped", "zeroed"])
def test_a_damaged_entry_is_replaced(newcomer, sum_problem, damage):
    outcome(newcomer, sum_problem)
    for entry in cache_of(newcomer).iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert [outcome(newcomer, sum_problem) for _ in range(2)] == [("AC", False), ("AC", True)]


def test_it_may_be_deleted_while_judges_share_it(newcomer, sum_problem):
    with ExitStack() as stack:
        judges = [stack.enter_context(running(newcomer, "run", sum_problem, *[RIGHT] * 4))
                  for _ in range(3)]
        judges[0].stdout.readline()
        while judges[0].stdout.readline():
            shutil.rmtree(cache_of(newcomer), ignore_errors=True)
        assert [finish(process).status for process in judges] == [0, 0, 0]
    shutil.rmtree(cache_of(newcomer), ignore_errors=True)
    assert outcome(newcomer, sum_problem) == ("AC", False)


def test_the_entries_unused_for_longest_go_first(newcomer, folder):
    problem = one_test(folder)

    def is_cached(number):
        source = f"char ballast[400000] = {{{number}}};\nint main(void) {{}}\n"
        write_files(folder, {"large.c": source})
        return outcome(newcomer, problem, folder / "large.c", env={"JUDGE_CACHE_MIB": "1"})[1]

    assert [is_cached(number) for number in [1, 2, 1, 3, 1, 2]] == [
        False, False, True, False, True, False]
    assert sum(entry.stat().st_size for entry in cache_of(newcomer).iterdir()) <= MIB


def test_xdg_cache_home_is_obeyed(newcomer, sum_problem, folder):
    outcome(newcomer, sum_problem, env={"XDG_CACHE_HOME": str(folder / "new/place")})
    assert list((folder / "new/place/judge").iterdir()) and not list(newcomer.home.iterdir())


def test_nothing_is_left_in_the_home_of_another_user(newcomer, sum_problem, folder):
    """sudo may keep HOME."""
    if os.geteuid() == 0:
        os.chown(newcomer.home, ORDINARY_UID, -1)
    else:
        newcomer.home.chmod(0o555)
    outcomes = [outcome(newcomer, sum_problem, env={"TMPDIR": str(folder)}) for _ in range(2)]
    assert outcomes == [("AC", False), ("AC", True)]
    assert not list(newcomer.home.iterdir())


def test_judging_needs_no_cache(newcomer, sum_problem, folder):
    write_files(folder, {"home/.cache": "a file", f"judge-cache-{os.geteuid()}": "a file"})
    outcomes = [outcome(newcomer, sum_problem, env={"TMPDIR": str(folder)}) for _ in range(2)]
    assert outcomes == [("AC", False)] * 2
