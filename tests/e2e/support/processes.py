"""A judge that is running, and the processes that it has started."""

import os
import signal
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from harness import Result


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
