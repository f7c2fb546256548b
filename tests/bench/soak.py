"""50,000 mixed runs in one judge, watching for JE and for anything that grows."""

import json
import os
import subprocess
from collections import Counter
from pathlib import Path

from measuring import JUDGE, PROGRAMS, Bench, Command

TESTS = 1000
SUBMISSIONS = 50
# What comes and goes with the runs in flight, for each core.
SLACK = {"memory (KiB)": 1024, "descriptors": 12, "processes": 0, "temporary files": 4}


def field(pid: int, name: str) -> str:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((line.split()[1] for line in lines if line.startswith(name + ":")), "0")


def family(root: int) -> list[int]:
    """The judge and its boxes, without the programs in flight."""
    parents = {}
    for pid in (int(name) for name in os.listdir("/proc") if name.isdigit()):
        try:
            if field(pid, "Name") == "judge-box" and int(field(pid, "NSpgid")) == os.getsid(pid):
                parents[pid] = int(field(pid, "PPid"))
        except OSError:
            pass
    return [root] + [pid for pid, parent in parents.items()
                     if root in (parent, parents.get(parent))]


def count_descriptors(pid: int) -> int:
    """Only root may look at those of a box."""
    folder = f"/proc/{pid}/fd"
    return len(os.listdir(folder)) if os.access(folder, os.R_OK) else 0


def sample(root: int, temporary: Path) -> dict[str, int]:
    pids = family(root)
    return {
        "memory (KiB)": sum(int(field(pid, "RssAnon")) for pid in pids),
        "descriptors": sum(count_descriptors(pid) for pid in pids),
        "processes": len(pids),
        "temporary files": sum(len(inner) + len(files) for _, inner, files in os.walk(temporary)),
    }


def soak_under(bench: Bench, problem: Path, isolation: str) -> None:
    temporary = bench.folder / f"temporary-{isolation}"
    temporary.mkdir()
    temporary.chmod(0o1777)
    command: Command = [JUDGE, "run", "--json", "--all", "--isolation", isolation, problem,
                        *[PROGRAMS / "mixed.c"] * SUBMISSIONS]
    verdicts: Counter[str] = Counter()
    samples = []
    with subprocess.Popen(command, env={**bench.environment, "TMPDIR": str(temporary)},
                          stdout=subprocess.PIPE) as judge:
        for number, line in enumerate(judge.stdout or []):
            if SUBMISSIONS * 0.2 <= number < SUBMISSIONS * 0.9:
                samples.append(sample(judge.pid, temporary))
            verdicts.update(test["verdict"] for test in json.loads(line)["tests"])
    print(f"  {isolation}: " + ", ".join(f"{n} {code}" for code, n in verdicts.most_common()))
    runs = sum(verdicts.values())
    bench.report("runs", f"{runs}, {verdicts['JE']} JE", "no JE",
                 runs == TESTS * SUBMISSIONS and verdicts["JE"] == 0)
    for name, slack in SLACK.items():
        early, late = (max(each[name] for each in part) for part in (samples[:8], samples[-8:]))
        bench.report(name, f"{early} early, {late} late", "no growth",
                     late <= early + slack * len(os.sched_getaffinity(0)))
    left = len(os.listdir(temporary))
    bench.report("left at the end", f"{left} files", "none", left == 0)


def soak(bench: Bench) -> None:
    """A soak of 50,000 mixed runs under each isolation"""
    problem = bench.problem("soak", ((f"{n}\n", f"{n}\n") for n in range(1, TESTS + 1)),
                            "time_limit: 0.1\nmemory_limit: 16\noutput_limit: 1\n")
    for isolation in ["namespaces", "landlock"]:
        soak_under(bench, problem, isolation)
