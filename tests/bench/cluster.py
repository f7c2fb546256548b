"""What going through a NATS server on loopback adds to a submission."""

import json
import os
import shutil
import statistics
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

from rig import JUDGE, PROGRAMS, Command, Rig, spread

TESTS = 10
ROUNDS = 60
BATCH = 40
BATCH_ROUNDS = 7


def start(stack: ExitStack, rig: Rig, command: Command) -> "subprocess.Popen[bytes]":
    process = stack.enter_context(subprocess.Popen(
        command, env=rig.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
    stack.callback(process.terminate)
    return process


def start_cluster(stack: ExitStack, rig: Rig) -> str:
    """The URL of a server with one worker of one slot."""
    program = str(shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin"))
    server = start(stack, rig, [program, "-js", "-a", "127.0.0.1", "-p", "-1", "-sd",
                                rig.folder / "store", "--ports_file_dir", rig.folder])
    ports = rig.folder / f"nats-server_{server.pid}.ports"
    while not (ports.exists() and ports.read_text()):
        time.sleep(0.05)
    url = str(json.loads(ports.read_text())["nats"][0])
    worker = start(stack, rig, [JUDGE, "worker", "--json", "-j", "1", "--cluster", url])
    assert worker.stdout and worker.stdout.readline()
    return url


def added_ms(rig: Rig, problem: Path, url: str, count: int, rounds: int) -> list[float]:
    """Each round has sources that have not travelled, but are compiled in the shared cache."""
    added = []
    for number in range(rounds):
        sources = [rig.folder / f"travels-{count}-{number}-{each}.c" for each in range(count)]
        for source in sources:
            source.write_text(f"// {source.name}\n" + (PROGRAMS / "sum.c").read_text())
        rig.seconds([JUDGE, "run", problem, *sources])
        local: Command = [JUDGE, "run", "--json", "-j", "1", problem, *sources]
        added.append((rig.seconds([*local, "--cluster", url]) - rig.seconds(local)) * 1000 / count)
    return added


def cluster_cost(rig: Rig) -> None:
    """What --cluster adds to a submission on 10 tests, with the problem already on the worker"""
    problem = rig.problem("travels", ((f"{n} {n}\n", f"{2 * n}\n") for n in range(TESTS)))
    with ExitStack() as stack:
        url = start_cluster(stack, rig)
        rig.seconds([JUDGE, "run", "--cluster", url, problem, PROGRAMS / "sum.c"])
        for label, count, rounds in [(f"in a batch of {BATCH}", BATCH, BATCH_ROUNDS),
                                     ("alone, connecting included", 1, ROUNDS)]:
            added = added_ms(rig, problem, url, count, rounds)
            rig.report(label, spread(added, " ms"), "at most 5 ms", statistics.median(added) <= 5)
