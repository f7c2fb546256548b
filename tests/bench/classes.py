"""Grading a class, against the loop that a teacher would write."""

import os
import random
import shutil
import statistics
from pathlib import Path

from measuring import JUDGE, PROGRAMS, Bench, Command, ratios, spread

STUDENTS = 300
TESTS = 30
BATCH = 20
ROUNDS = 3
SOURCE = """#include <stdio.h>

int main(void)
{{
    long first = 0, second = 0, sum = {start};
    if (scanf("%ld %ld", &first, &second) != 2) {{
        return 1;
    }}
{steps}
    printf("%ld\\n", sum - {start});
    return 0;
}}
"""


def write_class(folder: Path, students: int) -> Path:
    """No two sources compile to the same program."""
    folder.mkdir()
    chance = random.Random(students)
    for student in range(students):
        cut = chance.randrange(2, 1000)
        steps = [f"    sum += first / {cut} * {cut};", f"    sum += first % {cut};",
                 f"    if (second == -{student + 1}) {{ return 2; }}", "    sum += second;"]
        chance.shuffle(steps)
        (folder / f"student-{student}.c").write_text(
            SOURCE.format(start=student, steps="\n".join(steps)))
    return folder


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


def whole_class(bench: Bench) -> None:
    """`judge grade --no-explain` on distinct C submissions and 30 tests, from an empty cache"""
    problem = bench.problem("sums", ((f"{n * 977} {n}\n", f"{n * 978}\n") for n in range(TESTS)),
                            "solver: sum.c\n")
    shutil.copy(PROGRAMS / "sum.c", problem)
    students = write_class(bench.folder / "class", STUDENTS)
    loop: Command = ["sh", PROGRAMS / "by_hand.sh", problem, students, bench.folder]
    rounds = [(bench.seconds(loop), grade(bench, problem, students)[0],
               grade(bench, problem, students, again=True)[0]) for _ in range(ROUNDS)]
    speeds = [by_hand / first for by_hand, first, _ in rounds]
    shares = [100 * second / first for _, first, second in rounds]
    bench.report("shell loop, 300 students", spread([each[0] for each in rounds], " s"))
    bench.at_least("judge, as fast", speeds, 3)
    bench.report("nothing changed", spread(shares, "%"), "under 5%", statistics.median(shares) < 5)

    seconds, mib = grade(bench, problem, write_class(bench.folder / "course", 10 * STUDENTS))
    growth = seconds / statistics.median(each[1] for each in rounds)
    bench.report("3,000 students, time", f"{growth:.1f}x", "at most 11x", growth <= 11)
    bench.report("3,000 students, largest process", f"{mib:.0f} MiB", "under 300 MiB", mib < 300)


def more_submissions(bench: Bench) -> None:
    """`judge run --json` of 200 distinct C submissions against 20, from an empty cache"""
    problem = bench.problem("batch", ((f"{n * 977} {n}\n", f"{n * 978}\n") for n in range(10)))
    sources = sorted(write_class(bench.folder / "batch-sources", 10 * BATCH).iterdir())

    def judge(count: int) -> float:
        shutil.rmtree(bench.folder / "cache", ignore_errors=True)
        return bench.seconds([JUDGE, "run", "--json", problem, *sources[:count]])

    few, many = zip(*[(judge(BATCH), judge(10 * BATCH)) for _ in range(ROUNDS)])
    bench.report("20 submissions", spread(few, " s"))
    bench.at_most("200 submissions", ratios(many, few), 11)
