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

from rig import JUDGE, Command, Rig, spread

# Every part but the statement, which the judge does not typeset.
PARTS = ["config", "data", "graders", "submissions", "validators"]
CORES = str(len(os.sched_getaffinity(0)))


def timed(rig: Rig, command: Command) -> tuple[float, str]:
    start = time.perf_counter()
    process = subprocess.run(command, env=rig.environment, stdout=subprocess.PIPE, text=True)
    return time.perf_counter() - start, process.stdout


def run_judge(rig: Rig, packages: Path, *flags: str) -> tuple[float, list[Any]]:
    """Seconds, and the verdicts, all of which must be as expected."""
    seconds, output = timed(rig, [JUDGE, "verify", "--json", "-j", CORES, packages, *flags])
    lines = [json.loads(line) for line in output.splitlines()]
    failed = [line["problem"] for line in lines if line.get("passed") is False]
    assert lines and not failed, f"the judge does not pass {failed or packages}"
    return seconds, [line for line in lines if line["type"] == "verdict"]


def run_peer(rig: Rig, verdicts: list[Any]) -> float:
    """On just the submissions that the judge ran, and with as many threads."""
    paths = [verdict["submission"].rsplit("/submissions/", 1) for verdict in verdicts]
    wanted = "^(" + "|".join(re.escape(name) for _, name in paths) + ")$"
    seconds, output = timed(rig, ["verifyproblem", *sorted({folder for folder, _ in paths}),
                                  "-j", CORES, "-s", wanted, "-p", *PARTS])
    passed = len(re.findall(r"^ +\w+ submission .* OK", output, re.MULTILINE))
    assert passed == len(verdicts), f"verifyproblem passed {passed} of {len(verdicts)}:\n{output}"
    return seconds


def one_round(rig: Rig, packages: Path) -> dict[str, float]:
    shutil.rmtree(rig.folder / "cache", ignore_errors=True)
    cold, verdicts = run_judge(rig, packages)
    warm, remembered = run_judge(rig, packages)
    fresh, again = run_judge(rig, packages, "--fresh")
    assert len(remembered) == len(again) == len(verdicts)
    assert not any(verdict.get("remembered") for verdict in verdicts + again)
    return {"peer": run_peer(rig, verdicts), "cold": cold, "warm": warm, "fresh": fresh,
            "submissions": len(verdicts)}


def problem_set(rig: Rig) -> None:
    """`judge verify` on a folder of packages, against problemtools on the same submissions"""
    packages = os.environ.get("BENCH_PACKAGES")
    if not packages or not shutil.which("verifyproblem"):
        rig.report("skipped", "verifyproblem is not on PATH" if packages
                   else "BENCH_PACKAGES does not name a folder of packages")
        return
    rounds = [one_round(rig, Path(packages).resolve())
              for _ in range(int(os.environ.get("BENCH_ROUNDS", "1")))]
    rig.report(f"verifyproblem -j {CORES}, {rounds[0]['submissions']} solutions",
               spread([each["peer"] for each in rounds], " s"))
    for kind, label, target in [("cold", "empty cache", 2), ("warm", "nothing changed", 3.5),
                                ("fresh", "--fresh, builds cached", 0)]:
        speeds = [each["peer"] / each[kind] for each in rounds]
        rig.report(label, spread([each[kind] for each in rounds], " s"))
        rig.report("  as fast", spread(speeds, "x"), f"at least {target}x" if target else "",
                   statistics.median(speeds) >= target)
