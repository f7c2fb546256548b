"""Killed judges, killed boxes, slow moments and full disks."""

import os
import signal
import subprocess
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from harness import write_files
from processes import (children, descendants, finish, is_alive, running, status_of, wait_for,
                       waiting_program)
from small_problems import ECHOES, RIGHT, VERDICTS, WAITS, files_under, one_test, package

SLOW_TO_COMPILE = VERDICTS / "slow_to_compile.cpp"


@dataclass
class WatchedJudge:
    """A judge with one worker, an empty cache and a temporary folder of its own."""

    judge: object
    problem: Path
    temporary: Path
    isolation: str

    def run(self, *submissions):
        return running(self.judge, "run", "--json", "-j1", "--isolation", self.isolation,
                       self.problem, *submissions, env={"TMPDIR": str(self.temporary)},
                       start_new_session=True)

    def verdicts(self, process):
        codes = [line["verdict"] for line in finish(process).lines]
        assert not list(self.temporary.iterdir())
        return codes


@pytest.fixture(params=["namespaces", "landlock"])
def watched(request, judge, folder):
    for name in ["home", "temporary"]:
        (folder / name).mkdir()
    (folder / "temporary").chmod(0o1777)
    return WatchedJudge(replace(judge, home=folder / "home"), one_test(folder, "time_limit: 60\n"),
                        folder / "temporary", request.param)


def compiler(process):
    return wait_for(lambda: [pid for pid in descendants(process.pid)
                             if status_of(pid).get("Name") == "cc1plus"])[0]


def supervisor(pid):
    """The process of judge-box that runs `pid`."""
    while (status := status_of(pid))["Name"] != "judge-box":
        pid = int(status["PPid"])
    return pid


def kill(pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("source, find", [(WAITS, waiting_program), (SLOW_TO_COMPILE, compiler)])
def test_an_ended_judge_leaves_nothing_behind(watched, ending, source, find):
    with watched.run(source) as process:
        started = {find(process), *descendants(process.pid)}
        os.killpg(process.pid, ending)
        assert finish(process).status == -ending
    wait_for(lambda: not any(map(is_alive, started)))
    assert not list(watched.temporary.iterdir())


def test_a_box_killed_during_a_run_is_replaced(watched):
    with watched.run(WAITS) as process:
        first = waiting_program(process)
        kill([supervisor(first)])
        os.kill(waiting_program(process, other_than=[first]), signal.SIGUSR1)
        assert watched.verdicts(process) == ["AC"]
    wait_for(lambda: not is_alive(first))


def test_a_box_killed_during_a_compilation_is_replaced(watched):
    with watched.run(SLOW_TO_COMPILE) as process:
        kill([supervisor(compiler(process))])
        assert watched.verdicts(process) == ["AC"]


def test_a_box_killed_while_idle_is_replaced(watched):
    with watched.run(WAITS, RIGHT) as process:
        program = waiting_program(process)
        [idle] = [box for box in children(process.pid) if program not in descendants(box)]
        kill([*descendants(idle), idle])
        os.kill(program, signal.SIGUSR1)
        assert watched.verdicts(process) == ["AC", "AC"]


def test_a_box_killed_at_every_attempt_is_a_judge_error_for_that_submission_only(watched):
    with watched.run(WAITS, RIGHT) as process:
        attempts = []
        for _ in range(3):
            attempts.append(waiting_program(process, other_than=attempts))
            kill([supervisor(attempts[-1])])
        assert watched.verdicts(process) == ["JE", "AC"]
        assert process.returncode == 3


def test_a_submission_killed_from_outside_is_run_again(watched):
    with watched.run(WAITS) as process:
        first = waiting_program(process)
        kill([first])
        os.kill(waiting_program(process, other_than=[first]), signal.SIGUSR1)
        assert watched.verdicts(process) == ["AC"]


def test_a_borderline_time_is_measured_again(judge, folder):
    with running(judge, "run", "--json", one_test(folder, "time_limit: 2\n"), WAITS) as process:
        slow = waiting_program(process)
        os.kill(slow, signal.SIGUSR2)
        os.kill(waiting_program(process, other_than=[slow]), signal.SIGUSR1)
        [verdict] = finish(process).lines
    assert verdict["verdict"] == "AC"


@dataclass
class SmallDisk:
    """1 MiB, mounted at `path` for commands that begin with `prefix`, and at `here` for us."""

    path: Path
    here: Path
    prefix: list

    def fill(self, leave_kib=0):
        free = os.statvfs(self.here)
        (self.here / "ballast").write_bytes(bytes(free.f_bavail * free.f_frsize - leave_kib * 1024))

    def make_room(self):
        (self.here / "ballast").unlink()


@pytest.fixture
def disk(judge, folder):
    path = folder / "disk"
    path.mkdir()
    ordinary = os.geteuid() != 0
    script = 'mount -t tmpfs -o size=1m small "$0" && echo mounted && exec cat'
    own_user = ["--map-current-user", "--keep-caps"] if ordinary else []
    with subprocess.Popen(["unshare", "--mount", *own_user, "sh", "-c", script, path],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"mounted\n"
        same_user = ["--user", "--preserve-credentials"] if ordinary else []
        yield SmallDisk(path, Path(f"/proc/{holder.pid}/root{path}"),
                        ["nsenter", "--target", holder.pid, "--mount", *same_user, "env", "-C",
                         judge.checkout])


@pytest.mark.parametrize("leave_kib", [0, 8])
def test_a_full_disk_under_the_cache_costs_only_time(judge, sum_problem, disk, leave_kib):
    def outcome():
        verdict = judge.verdict(sum_problem, RIGHT, prefix=disk.prefix,
                                env={"XDG_CACHE_HOME": str(disk.path)})
        return verdict["verdict"], verdict["compile"]["cached"]

    disk.fill(leave_kib)
    assert [outcome(), outcome()] == [("AC", False)] * 2
    disk.make_room()
    assert [outcome(), outcome()] == [("AC", False), ("AC", True)]


@pytest.mark.parametrize("leave_kib", [0, 8, 16, 24])
def test_a_full_disk_under_the_tests_spoils_none(judge, folder, disk, leave_kib):
    def plan(text):
        cases = ", ".join(f"t{n}: {{in: {text * 5000}, ans: {text * 5000}}}" for n in range(4))
        more = ", ".join(f"{text}{n}: {{in: x, ans: x}}" for n in range(4))
        return {"generators/generators.yaml": f"data: {{secret: {{data: {{{cases}, {more}}}}}}}"}

    problem = package(folder, {"judge.yaml": f"testdata: {disk.path}/data\n", **plan("a")})
    assert judge("gen", problem, prefix=disk.prefix).status == 0
    write_files(problem, plan("z"))
    disk.fill(leave_kib)
    result = judge("run", problem, ECHOES, prefix=disk.prefix)
    assert (result.status, result.stdout) == (3, "")
    assert f"{disk.path}/data/" in result.stderr and "No space left on device" in result.stderr
    files = files_under(disk.here / "data/secret")
    assert all(files[name] == files[name[:-2] + "ans"] for name in files if name.endswith(".in"))
    disk.make_room()
    result = judge("run", problem, ECHOES, prefix=disk.prefix)
    assert (result.status, result.stderr) == (0, "")
    assert set(files_under(disk.here / "data/secret").values()) == {b"x\n", b"z" * 5000 + b"\n"}


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_results_that_cannot_be_written_are_an_error(judge, sum_problem, flags):
    with open("/dev/full", "w") as full:
        result = judge("run", sum_problem, RIGHT, *flags, stdout=full)
    assert result.status == 3 and "cannot write the results" in result.stderr
