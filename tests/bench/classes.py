"""Grading a class, against the loop that a teacher would write."""

import os
import shutil
import statistics
from pathlib import Path

from class_sources import write_class
from measuring import JUDGE, PROGRAMS, Bench, Command, ratios, spread

FEW = 30
MANY = 300
BATCH = 20
ROUNDS = 3


def grade(bench: Bench, problem: Path, students: Path, again: bool = False) -> tuple[float, float]:
    """Seconds and peak MiB. Unless it is `again`, nothing is compiled or remembered yet."""
    out = bench.folder / "marks"
    for folder in [] if again else [out, bench.folder / "cache"]:
        shutil.rmtree(folder, ignore_errors=True)
    peak = bench.folder / "peak"
    # A child of this script would start from the script's own peak.
    seconds = bench.seconds(["/usr/bin/time", "-f", "%M", "-o", peak,
                            JUDGE, "grade", problem, students, "--out", out, "--no-explain"])
    assert (out / "grades.csv").read_text().count(",100,100,") == len(os.listdir(students))
    return seconds, int(peak.read_text()) / 1024


def sums(bench: Bench, name: str, tests: int) -> Path:
    return bench.problem(name, ((f"{n * 977} {n}\n", f"{n * 978}\n") for n in range(tests)))


def against_loop(bench: Bench, problem: Path, students: Path, rounds: int, target: float) -> float:
    """Returns the judge's seconds."""
    loop: Command = ["sh", PROGRAMS / "by_hand.sh", problem, students, bench.folder]
    by_hand, judged = zip(*[(bench.seconds(loop), grade(bench, problem, students)[0])
                            for _ in range(rounds)])
    bench.report(f"shell loop, {len(os.listdir(students))} students", spread(by_hand, " s"))
    bench.at_least("judge, as fast", ratios(by_hand, judged), target)
    return float(statistics.median(judged))


def c_class(bench: Bench) -> None:
    """`judge grade --no-explain` on distinct C submissions and 30 tests, from an empty cache"""
    problem = sums(bench, "c-sums", 30)
    against_loop(bench, problem, write_class(bench.folder / "c-small", FEW), 3 * ROUNDS, 3.5)
    students = write_class(bench.folder / "c-large", MANY)
    first = against_loop(bench, problem, students, ROUNDS, 3.5)
    shares = [100 * grade(bench, problem, students, again=True)[0] / first for _ in range(ROUNDS)]
    bench.report("nothing changed", spread(shares, "%"), "under 5%", statistics.median(shares) < 5)

    seconds, mib = grade(bench, problem, write_class(bench.folder / "course", 10 * MANY))
    growth = seconds / first
    bench.report("3,000 students, time", f"{growth:.1f}x", "at most 11x", growth <= 11)
    bench.report("3,000 students, largest process", f"{mib:.0f} MiB", "under 300 MiB", mib < 300)


def python_class(bench: Bench) -> None:
    """The same for Python and 20 tests"""
    problem = sums(bench, "python-sums", 20)
    against_loop(bench, problem, write_class(bench.folder / "py-small", FEW, "py"), ROUNDS, 6)
    against_loop(bench, problem, write_class(bench.folder / "py-large", MANY, "py"), 1, 6)


def numpy_class(bench: Bench) -> None:
    """The same for Python programs that import NumPy, and 10 tests"""
    students = write_class(bench.folder / "numpy-small", FEW, "py", "import numpy as np")
    against_loop(bench, sums(bench, "numpy-sums", 10), students, 1, 6)


def java_class(bench: Bench) -> None:
    """The same for Java and 10 tests"""
    problem = sums(bench, "java-sums", 10)
    against_loop(bench, problem, write_class(bench.folder / "java-small", FEW, "java"), 2, 4)
    against_loop(bench, problem, write_class(bench.folder / "java-large", MANY, "java"), 1, 4)


def more_submissions(bench: Bench) -> None:
    """`judge run --json` of 200 distinct C submissions against 20, from an empty cache"""
    problem = sums(bench, "batch", 10)
    sources = sorted(write_class(bench.folder / "batch-sources", 10 * BATCH).iterdir())

    def judge(count: int) -> float:
        shutil.rmtree(bench.folder / "cache", ignore_errors=True)
        return bench.seconds([JUDGE, "run", "--json", problem, *sources[:count]])

    few, many = zip(*[(judge(BATCH), judge(10 * BATCH)) for _ in range(ROUNDS)])
    bench.report("20 submissions", spread(few, " s"))
    bench.at_most("200 submissions", ratios(many, few), 11)
