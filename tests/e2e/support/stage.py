"""Small problems to judge, and a view of the processes that a running judge has started."""

import os
import signal
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import yaml

from harness import Result, write_files

# From the checkout, which is the judge's working folder.
VERDICTS = Path("tests/programs/verdicts")
RIGHT = VERDICTS / "right.c"
ECHOES = VERDICTS / "echoes.c"
WAITS = VERDICTS / "waits.c"

PROBLEM_YAML = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n"


def package(folder, files, metadata=""):
    return write_files(folder / "package", {"problem.yaml": PROBLEM_YAML + metadata, **files})


def one_test(folder, settings=""):
    """A plain folder whose one answer is 3."""
    return write_files(folder / "three", {"1.in": "1 2\n", "1.ans": "3\n", "judge.yaml": settings})


def thinned(judge, name, folder):
    """A bundled problem with every tenth test and the three largest, for slow-starting runtimes."""
    [generated] = judge("gen", name, "--json").lines
    inputs = sorted((judge.checkout / generated["folder"]).rglob("*.in"))
    chosen = {*inputs[::10], *sorted(inputs, key=lambda path: path.stat().st_size)[-3:]}
    settings = yaml.safe_load((judge.checkout / "problems" / name / "judge.yaml").read_text())
    files = {f"{inputs.index(path)}{ending}": path.with_suffix(ending).read_bytes()
             for path in chosen for ending in [".in", ".ans"]}
    kept = {key: settings[key] for key in ["function", "input", "output"]}
    return write_files(folder / name, {**files, "judge.yaml": yaml.dump({**kept, "time_limit": 2})})


def files_under(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in sorted(folder.rglob("*")) if path.is_file()}


def names(verdict):
    return [test["name"] for test in verdict["tests"]]


def wait_for(condition):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.002)
    return value


def status_of(pid):
    """The fields of /proc/PID/status; none if the process has gone."""
    with suppress(OSError):
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}
    return {}


def is_alive(pid):
    return status_of(pid).get("State", "Z")[0] not in "ZX"


def children(pid):
    found = []
    with suppress(OSError):
        for thread in os.listdir(f"/proc/{pid}/task"):
            with suppress(OSError):
                found += map(int, Path(f"/proc/{pid}/task/{thread}/children").read_text().split())
    return found


def descendants(pid):
    return [found for child in children(pid) for found in [child, *descendants(child)]]


def is_waiting(pid):
    """Whether this is waits.c with its handlers in place."""
    handled = 1 << signal.SIGUSR1 - 1 | 1 << signal.SIGUSR2 - 1
    return int(status_of(pid).get("SigCgt", "0"), 16) == handled and is_alive(pid)


def waiting_program(process, other_than=()):
    """The number of the process in which the judge is running waits.c."""
    def find():
        assert process.poll() is None, process.communicate()
        return [pid for pid in descendants(process.pid)
                if pid not in other_than and is_waiting(pid)]
    return wait_for(find)[0]


@contextmanager
def running(judge, *arguments, **options):
    with judge.popen(*arguments, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def finish(process):
    stdout, stderr = process.communicate(timeout=120)
    return Result(process.returncode, (stdout or b"").decode(), (stderr or b"").decode())
