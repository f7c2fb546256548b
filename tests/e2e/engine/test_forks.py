"""A run that is a copy of a fork server gives what a fresh process gives."""

import os
import re
import signal
from pathlib import Path

import pytest

from forking import FORKS, outputs, showing_problem, without_forks
from harness import REPOSITORY, Result, write_files

ORIGIN = (FORKS / "origin.py").read_text()
MEASURED = {"cpu_ms", "wall_ms", "memory_kib", "cached"}

# Their verdicts take seconds to reach, and the tests of limits below have their kind.
SLOW = {"tle", "mle", "memory"}


def unmeasured(value):
    """Without times, sizes, and the addresses and box folders that a message may have."""
    if isinstance(value, dict):
        return {key: unmeasured(each) for key, each in value.items() if key not in MEASURED}
    if isinstance(value, list):
        return [unmeasured(each) for each in value]
    return re.sub(r"0x[0-9a-f]{6,}|judge-box-\w+", "", value) if isinstance(value, str) else value


def assert_paths_agree(judge, folder, problem, programs, *options):
    """Each path has its own cache, so that the compilers are compared too."""
    copies, fresh = (
        judge.verdicts(problem, *programs, "--all", *options, timeout=600,
                       env={**environment, "XDG_CACHE_HOME": str(folder / name)})
        for name, environment in [("copies", {}), ("fresh", without_forks(folder))])
    assert len(copies) == len(programs)
    for copy_line, fresh_line in zip(copies, fresh):
        assert copy_line.get("verdict") != "JE"
        assert unmeasured(copy_line) == unmeasured(fresh_line)
    return copies


def python_and_java(*folders):
    return sorted(path for folder in folders for path in folder.iterdir()
                  if {each.suffix for each in [path, *path.rglob("*")]} & {".py", ".java"})


@pytest.mark.parametrize("isolation", ["namespaces", "landlock", "seccomp"])
def test_runs_are_copies_unless_the_language_says_not(each_user, folder, isolation):
    problem = showing_problem(folder)
    programs = [FORKS / "origin.py", FORKS / "Origin.java", "--isolation", isolation]
    for line in [*each_user.verdicts(problem, *programs),
                 each_user.verdict(problem, programs[0], "--language", "pypy3", *programs[2:])]:
        assert outputs(line) == ["copy"] * 3
    lines = each_user.verdicts(problem, *programs, env=without_forks(folder))
    assert [outputs(line) for line in lines] == [["fresh"] * 3] * 2


def test_one_test_alone_is_not_worth_a_server(judge, folder):
    assert outputs(judge.verdict(showing_problem(folder, ["1"]), FORKS / "origin.py")) == ["fresh"]


def test_a_changed_command_does_not_fork_unless_told_to(judge, folder):
    problem = showing_problem(folder)
    for more, origin in [("", "fresh"), (", forks: true", "copy")]:
        table = "python3: {run: [python3, '{program}/{entry}']" + more + "}"
        write_files(folder, {"own.yaml": table})
        line = judge.verdict(problem, FORKS / "origin.py",
                             env={"JUDGE_LANGUAGES": str(folder / "own.yaml")})
        assert outputs(line) == [origin] * 3


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_a_copy_starts_and_ends_as_a_fresh_process_does(judge, folder, isolation):
    programs = python_and_java(FORKS / "same")
    lines = assert_paths_agree(judge, folder, showing_problem(folder), programs,
                               "--isolation", isolation)
    by_name = {path.stem: line for path, line in zip(programs, lines)}
    assert outputs(by_name["unclosed_file"])[0] == "never flushed by the program 1 2"
    assert outputs(by_name["finalizers"])[1] == "1 3 4\ndeleted\nclosed"
    assert outputs(by_name["own_module"])[2] == "the author's 5 6"
    assert outputs(by_name["RuntimeThreads"])[0] == "true\n100000\n28500001"
    exits = {"exit_status": 3, "exit_in_hook": 4, "full_stream": 120, "ExitHooks": 3}
    assert {name: by_name[name]["tests"][2]["exit_code"] for name in exits} == exits


def test_a_jvm_that_is_warmed_up_is_the_same(judge, folder):
    """So many tests repay the warm-up. The first program could tell, and so gets none."""
    problem = showing_problem(folder, map(str, range(50)))
    programs = [FORKS / "same/ProcessFacts.java", FORKS / "same/WarmFacts.java"]
    copies = judge.verdicts(problem, *programs, "--all")
    fresh = judge.verdicts(showing_problem(folder / "few", ["0"]), *programs)
    for copy_line, fresh_line in zip(copies, fresh):
        assert unmeasured(copy_line["tests"][0]) == unmeasured(fresh_line["tests"][0])


def test_each_test_has_its_own_random_numbers(judge, folder):
    problem = showing_problem(folder, map(str, range(50)))
    for line in judge.verdicts(problem, *python_and_java(FORKS / "random")):
        numbers = " ".join(outputs(line)).split()
        assert len(set(numbers)) == len(numbers) >= 50, line["submission"]


def test_a_fixed_seed_gives_each_test_the_same_numbers(judge, folder):
    problem = write_files(folder / "dice", {
        "judge.yaml": "random_seed: 7\nlanguages: [python]\n",
        **{f"{number}.in": f"{number}\n" for number in range(3)},
        **{f"{number}.ans": "copy\n42\n" for number in range(3)}})
    write_files(folder, {"dice.py": f"import random\n{ORIGIN}print(random.randint(1, 100))\n"})
    assert judge.verdict(problem, folder / "dice.py")["verdict"] == "AC"


def test_random_state_from_the_start_is_not_shared(judge, folder):
    """As when a .pth file imports random."""
    write_files(folder, {
        "site/sitecustomize.py": "import random\n",
        "own.yaml": f"python3: {{roots: [{folder}/site], environment: [PYTHONPATH={folder}/site]}}",
        "draw.py": "import random\nprint(random.getrandbits(60))\n"})
    line = judge.verdict(showing_problem(folder), folder / "draw.py", "-j", 1,
                         env={"JUDGE_LANGUAGES": str(folder / "own.yaml")})
    assert line["verdict"] == "AC" and len(set(outputs(line))) == 3


@pytest.mark.parametrize("action", [
    "import time\nwhile time.process_time() < 0.42: pass",
    "held = bytearray(b'x') * (45 << 20)",
    "import os\nif 'preload.so' in open('/proc/self/maps').read(): os.abort()",
], ids=["time", "memory", "signal"])
def test_runs_near_a_limit_are_fresh(judge, folder, action):
    problem = showing_problem(folder, settings="time_limit: 0.5\nmemory_limit: 64\n")
    write_files(folder, {"near.py": f"if input() == '3 4':\n    exec({action!r})\n{ORIGIN}"})
    line = judge.verdict(problem, folder / "near.py", "-j", 1)
    assert outputs(line) == ["copy", "fresh", "fresh"]


def test_a_copy_is_stopped_at_each_limit_and_charged_for_the_start(judge, folder):
    limits = "time_limit: 0.4\nmemory_limit: 64\noutput_limit: 1\n"
    problem = showing_problem(folder, settings=limits)
    sources = {"TLE": "while True: pass", "MLE": "held = bytearray(b'x') * (99 << 20)",
               "OLE": "while True: print('x' * 999)", "AC": "import numpy"}
    write_files(folder, {f"{verdict}.py": source for verdict, source in sources.items()})
    lines = judge.verdicts(problem, *(folder / f"{verdict}.py" for verdict in sources))
    assert [line["verdict"] for line in lines] == list(sources)
    for test in lines[-1]["tests"]:
        assert test["cpu_ms"] > 20 and test["memory_kib"] > 15 * 1024


def descendants(pid):
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in map(int, children.read_text().split()):
            yield child
            yield from descendants(child)


def test_a_server_that_is_killed_is_replaced(judge, folder):
    problem = showing_problem(folder)
    write_files(folder, {"waits.py": f"import time\ntime.sleep(0.3)\n{ORIGIN}"})
    with judge.popen("run", "--json", "-j", 1, problem, FORKS / "origin.py", folder / "waits.py",
                     FORKS / "origin.py") as process:
        process.stdout.readline()
        servers = [pid for pid in descendants(process.pid)
                   if "preload.so" in Path(f"/proc/{pid}/maps").read_text()]
        os.kill(min(servers), signal.SIGKILL)
        waits, last = Result(0, process.stdout.read().decode(), "").lines
    assert waits["verdict"] == "AC" and "fresh" in outputs(waits)
    assert outputs(last) == ["copy"] * 3


def test_all_other_programs_get_the_same_verdicts(judge, folder):
    """On any input, since a failure must be the same too. test_beginners.py compares its own."""
    elsewhere = {"beginners", "forks"}
    programs = sorted(path for path in (REPOSITORY / "tests").rglob("*")
                      if path.suffix in {".py", ".java"} and path.stem not in SLOW
                      and {"programs", "fixtures"} & set(path.parts)
                      and not elsewhere & set(path.parts))
    assert len(programs) > 40
    problem = showing_problem(folder, ["1 2", "ok", "3\n1 2 3"], "time_limit: 10\nprocesses: 6\n")
    assert_paths_agree(judge, folder, problem, programs)


def test_a_unit_test_near_the_time_limit_is_fresh(judge, folder):
    problem = write_files(folder / "suite", {
        "judge.yaml": "unit_tests: [test_slow.py]\ntime_limit: 1\n",
        "test_slow.py": "import work\ndef test_origin():\n    assert work.origin() == 'copy'\n"})
    spend = ("import time\ndef origin():\n    end = time.process_time() + {}\n"
             "    while time.process_time() < end: pass\n"
             "    return 'copy' if 'preload.so' in open('/proc/self/maps').read() else 'fresh'\n")
    write_files(folder, {f"{number}/work.py": spend.format(seconds)
                         for number, seconds in enumerate([0, 0.001, 0.002, 0.85])})
    lines = judge.verdicts(problem, *(folder / str(number) for number in range(4)), "-j", 1)
    assert [line["verdict"] for line in lines[2:]] == ["AC", "WA"]


def test_copies_do_not_share_a_drawn_hash_seed(judge, folder):
    problem = showing_problem(folder, settings="flags: {python3: [-E]}\n")
    assert outputs(judge.verdict(problem, FORKS / "origin.py")) == ["fresh"] * 3


def test_a_copys_memory_is_not_reported_below_that_of_a_fresh_process(judge, folder):
    """Else a limit that is chosen from it would fail the program."""
    problem = showing_problem(folder)
    write_files(folder, {"large.py": "import numpy\nheld = bytearray(b'x') * (15 << 20)\n"})
    copy, fresh = (judge.verdict(problem, folder / "large.py", env=environment)["memory_kib"]
                   for environment in [{}, without_forks(folder)])
    assert fresh - 1024 < copy < fresh + 8 * 1024
