"""Verifying a problem set, against problemtools' verifyproblem."""

import json
import os
import re
import shutil
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from measuring import JUDGE, Bench, Command, spread

# Every part but the statement, which the judge does not typeset.
PARTS = ["config", "data", "graders", "submissions", "validators"]
CORES = str(len(os.sched_getaffinity(0)))


def timed(bench: Bench, command: Command) -> tuple[float, str]:
    start = time.perf_counter()
    process = subprocess.run(command, env=bench.environment, stdout=subprocess.PIPE, text=True)
    return time.perf_counter() - start, process.stdout


def run_judge(bench: Bench, packages: Path, *flags: str) -> tuple[float, list[Any]]:
    """Seconds, and the verdicts, all of which must be as expected."""
    seconds, output = timed(bench, [JUDGE, "verify", "--json", "-j", CORES, packages, *flags])
    lines = [json.loads(line) for line in output.splitlines()]
    failed = [line["problem"] for line in lines if line.get("passed") is False]
    assert lines and not failed, f"the judge does not pass {failed or packages}"
    return seconds, [line for line in lines if line["type"] == "verdict"]


def run_peer(bench: Bench, verdicts: list[Any]) -> float:
    """On just the submissions that the judge ran, and with as many threads."""
    paths = [verdict["submission"].rsplit("/submissions/", 1) for verdict in verdicts]
    wanted = "^(" + "|".join(re.escape(name) for _, name in paths) + ")$"
    seconds, output = timed(bench, ["verifyproblem", *sorted({folder for folder, _ in paths}),
                                    "-j", CORES, "-s", wanted, "-p", *PARTS])
    passed = len(re.findall(r"^ +\w+ submission .* OK", output, re.MULTILINE))
    assert passed == len(verdicts), f"verifyproblem passed {passed} of {len(verdicts)}:\n{output}"
    return seconds


def one_round(bench: Bench, packages: Path) -> dict[str, float]:
    shutil.rmtree(bench.folder / "cache", ignore_errors=True)
    cold, verdicts = run_judge(bench, packages)
    warm, remembered = run_judge(bench, packages)
    fresh, again = run_judge(bench, packages, "--fresh")
    assert len(remembered) == len(again) == len(verdicts)
    assert not any(verdict.get("remembered") for verdict in verdicts + again)
    return {"peer": run_peer(bench, verdicts), "cold": cold, "warm": warm, "fresh": fresh,
            "submissions": len(verdicts)}


def problem_set(bench: Bench) -> None:
    """`judge verify` on a folder of packages, against problemtools on the same submissions"""
    packages = os.environ.get("BENCH_PACKAGES")
    if not packages or not shutil.which("verifyproblem"):
        bench.report("skipped", "verifyproblem is not on PATH" if packages
                     else "BENCH_PACKAGES does not name a folder of packages")
        return
    rounds = [one_round(bench, Path(packages).resolve())
              for _ in range(int(os.environ.get("BENCH_ROUNDS", "1")))]
    bench.report(f"verifyproblem -j {CORES}, {rounds[0]['submissions']} solutions",
                 spread([each["peer"] for each in rounds], " s"))
    for kind, label, target in [("cold", "empty cache", 2), ("warm", "nothing changed", 3.5),
                                ("fresh", "--fresh, builds cached", 0)]:
        speeds = [each["peer"] / each[kind] for each in rounds]
        bench.report(label, spread([each[kind] for each in rounds], " s"))
        bench.report("  as fast", spread(speeds, "x"), f"at least {target}x" if target else "",
                     statistics.median(speeds) >= target)
