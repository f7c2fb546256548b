"""A derived time limit stays with a class's marks and a contest's verdicts."""

import itertools
import json
import shutil

import pytest

from harness import parse_lines, write_files
from packages import RIGHT, cases
from serving import Server, make_contest, query

# The limit is 50 times the solution's time, in steps of a second. judge.yaml keeps PyPy away.
PACKAGE = {"problem.yaml": "limits: {time_multiplier: 50}\n", "judge.yaml": "",
           **cases("secret", 1), "submissions/accepted/right.py": RIGHT}

SLOW_START = ("import runpy, sys, time\nwhile time.process_time() < 0.3: pass\n"
              "runpy.run_path(sys.argv[1], run_name='__main__')")
USUAL = {}
SLOW = {"python3": {"run": ["python3", "-c", SLOW_START, "{program}/{entry}"]}}
SLOW_LIMIT_MS = 15000  # at least


@pytest.fixture
def machine(folder):
    """The environment of another machine, with an empty cache and these changes to languages."""
    numbers = itertools.count()

    def make(languages):
        home = write_files(folder / f"machine-{next(numbers)}",
                           {"languages.yaml": json.dumps(languages)})
        return {"XDG_CACHE_HOME": str(home), "JUDGE_LANGUAGES": str(home / "languages.yaml")}
    return make


@pytest.fixture
def grade(judge, folder):
    write_files(folder / "double", PACKAGE)
    write_files(folder, {"class/101.py": RIGHT})

    def run(env, *flags):
        """The one limit of all verdicts, and all that was printed."""
        result = judge("grade", "double", "class", "--out", "marks", "--no-explain", *flags,
                       cwd=folder, env=env)
        assert result.status == 0, result
        lines = parse_lines((folder / "marks/verdicts.jsonl").read_text())
        [limit] = {line["limits"]["cpu_ms"] for line in lines}
        return limit, result.stdout + result.stderr
    return run


def test_a_late_student_gets_the_limit_of_the_class_on_another_machine(grade, machine, folder):
    limit, summary = grade(machine(SLOW))
    assert limit >= SLOW_LIMIT_MS
    for text in [summary, (folder / "marks/index.html").read_text()]:
        assert f"double has a time limit of {limit // 1000} s, derived" in text
    write_files(folder, {"class/102.py": RIGHT + "# late\n"})
    assert grade(machine(USUAL))[0] == limit
    write_files(folder, {"class/103.py": RIGHT + "# later\n"})
    again, summary = grade(machine(USUAL))
    assert (again, "newly judged: 1\n" in summary) == (limit, True)
    shutil.rmtree(folder / "marks/.judge/records")
    assert grade(machine(USUAL))[0] == limit


def test_fresh_derives_the_limit_again_in_spite_of_the_cache(grade, machine):
    env = machine(USUAL)
    assert grade(env)[0] < SLOW_LIMIT_MS
    limit, _ = grade({**env, "JUDGE_LANGUAGES": machine(SLOW)["JUDGE_LANGUAGES"]}, "--fresh")
    assert limit >= SLOW_LIMIT_MS
    assert grade(machine(USUAL))[0] == limit


@pytest.mark.parametrize("change", [cases("secret", 2), {"submissions/accepted/more.py": RIGHT}],
                         ids=["test", "solution"])
def test_a_changed_problem_gets_a_new_limit_and_a_warning(grade, machine, folder, change):
    old, _ = grade(machine(SLOW))
    write_files(folder / "double", change)
    new, output = grade(machine(USUAL))
    assert new < SLOW_LIMIT_MS <= old
    assert f"is now {new // 1000} s, where earlier verdicts had {old // 1000} s" in output


@pytest.mark.parametrize("content", [None, "[1"], ids=["absent", "damaged"])
def test_without_its_file_a_new_limit_is_warned_of(grade, machine, folder, content):
    write_files(folder / "double", {
        "problem.yaml": "problem_format_version: 2025-09\nlimits:\n  time_resolution: 0.1\n"
                        "  time_multipliers: {ac_to_time_limit: 50}\n"})
    limit, _ = grade(machine(SLOW))
    assert limit >= SLOW_LIMIT_MS
    (folder / "marks/.judge/time-limits").unlink()
    if content:
        write_files(folder, {"marks/.judge/time-limits": content})
    again, output = grade(machine(USUAL))
    assert f"is now {again / 1000:g} s, where earlier verdicts had {limit / 1000:g} s" in output


def test_a_limit_that_is_no_longer_stored_is_not_kept(grade, machine, folder):
    write_files(folder / "double", {".timelimit": "99\n"})
    limit, summary = grade(machine(USUAL))
    assert (limit, "derived" in summary) == (99000, False)
    (folder / "double/.timelimit").unlink()
    assert grade(machine(USUAL))[0] < SLOW_LIMIT_MS


def test_a_limit_is_derived_again_once_a_solutions_language_is_installed(grade, machine, folder):
    write_files(folder / "double", {"submissions/accepted/slow.c": """
        #include <stdio.h>
        #include <time.h>
        int main(void) { while (clock() < CLOCKS_PER_SEC * 0.3) {} puts("2"); }
        """})
    write_files(folder / "double", {"judge.yaml": "solver: submissions/accepted/right.py\n"})
    lacking = {"c": {"compile": ["no-such-compiler"]}}
    env = machine(lacking)
    assert grade(env)[0] < SLOW_LIMIT_MS
    limit, _ = grade({"XDG_CACHE_HOME": env["XDG_CACHE_HOME"]})
    assert limit >= SLOW_LIMIT_MS
    assert grade(machine(lacking))[0] == limit


@pytest.mark.parametrize("start, words", [
    ("while True: pass", "time limit exceeded"), ("import no_such_module", "run-time error"),
], ids=["too slow", "lacks a library"])
def test_nobody_fails_on_a_machine_where_the_solver_does(judge, grade, machine, folder, start,
                                                         words):
    write_files(folder / "double", {"problem.yaml": ""})
    grade(machine(USUAL))
    write_files(folder, {"class/102.py": RIGHT + "# late\n"})
    result = judge("grade", "double", "class", "--out", "marks", "-j1", cwd=folder,
                   env=machine({"python3": {"run": ["python3", "-c", start]}}))
    assert result.status == 2
    assert "right.py does not pass" in result.stderr and words in result.stderr
    grade(machine(USUAL))
    lines = parse_lines((folder / "marks/verdicts.jsonl").read_text())
    assert [line["verdict"] for line in lines] == ["AC", "AC"]


def test_a_contest_keeps_its_limit_until_the_problem_changes(judge, folder, machine):
    club = make_contest(folder, "practice: true\n", {
        "problems.yaml": "- id: double\n",
        **{f"problems/double/{name}": text for name, text in PACKAGE.items()}})

    warned = []

    def limit_when_served(languages):
        with Server(judge, club, env=machine(languages)) as server:
            team = server.sign_up(f"team{len(query(club, 'SELECT id FROM members'))}")
            number = team.submit(RIGHT, problem="double")
            team.judged(number)
            warned.append("where earlier verdicts had" in server.stderr)
        [(line,)] = query(club, f"SELECT line FROM judgements WHERE submission = {number}")
        return json.loads(line)["limits"]["cpu_ms"]
    limit = limit_when_served(SLOW)
    assert limit >= SLOW_LIMIT_MS
    assert limit_when_served(USUAL) == limit
    write_files(club / "problems/double", cases("secret", 2))
    assert limit_when_served(USUAL) < SLOW_LIMIT_MS
    assert warned == [False, False, True]
