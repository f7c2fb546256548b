"""What going through a NATS server on loopback adds to a submission."""

import json
import os
import shutil
import statistics
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

from measuring import JUDGE, PROGRAMS, Bench, Command, spread

TESTS = 10
ROUNDS = 60
BATCH = 40
BATCH_ROUNDS = 7


def start(stack: ExitStack, bench: Bench, command: Command) -> "subprocess.Popen[bytes]":
    process = stack.enter_context(subprocess.Popen(
        command, env=bench.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
    stack.callback(process.terminate)
    return process


def start_cluster(stack: ExitStack, bench: Bench) -> str:
    """The URL of a server with one worker of one slot."""
    program = str(shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin"))
    server = start(stack, bench, [program, "-js", "-a", "127.0.0.1", "-p", "-1", "-sd",
                                  bench.folder / "store", "--ports_file_dir", bench.folder])
    ports = bench.folder / f"nats-server_{server.pid}.ports"
    while not (ports.exists() and ports.read_text()):
        time.sleep(0.05)
    url = str(json.loads(ports.read_text())["nats"][0])
    worker = start(stack, bench, [JUDGE, "worker", "--json", "-j", "1", "--cluster", url])
    assert worker.stdout and worker.stdout.readline()
    return url


def added_ms(bench: Bench, problem: Path, url: str, count: int, rounds: int) -> list[float]:
    """Each round has sources that have not travelled, but are compiled in the shared cache."""
    added = []
    for number in range(rounds):
        sources = [bench.folder / f"travels-{count}-{number}-{each}.c" for each in range(count)]
        for source in sources:
            source.write_text(f"// {source.name}\n" + (PROGRAMS / "sum.c").read_text())
        bench.seconds([JUDGE, "run", problem, *sources])
        local: Command = [JUDGE, "run", "--json", "-j", "1", problem, *sources]
        through_cluster = bench.seconds([*local, "--cluster", url])
        added.append((through_cluster - bench.seconds(local)) * 1000 / count)
    return added


def cluster_cost(bench: Bench) -> None:
    """What --cluster adds to a submission on 10 tests, with the problem already on the worker"""
    problem = bench.problem("travels", ((f"{n} {n}\n", f"{2 * n}\n") for n in range(TESTS)))
    with ExitStack() as stack:
        url = start_cluster(stack, bench)
        bench.seconds([JUDGE, "run", "--cluster", url, problem, PROGRAMS / "sum.c"])
        for label, count, rounds in [(f"in a batch of {BATCH}", BATCH, BATCH_ROUNDS),
                                     ("alone, connecting included", 1, ROUNDS)]:
            added = added_ms(bench, problem, url, count, rounds)
            bench.report(label, spread(added, " ms"), "at most 5 ms", statistics.median(added) <= 5)
