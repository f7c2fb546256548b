"""Whether `judge explain` finds failing inputs for real programs, and names their growth."""

import json
import subprocess
import time
from pathlib import Path

from measuring import JUDGE, REPOSITORY, Bench, Command, spread

ROUNDS = 3
BUDGET_SECONDS = 10
# A bundled example that is too slow, and its true class.
EXAMPLES = [
    ("jump-game", "scan_from_start.c", "quadratic"),
    ("dungeon-game", "no_memo.c", "exponential"),
]


def explain(bench: Bench, problem: str, source: Path) -> tuple[str, float]:
    """The class that is named, and the seconds that the whole command takes."""
    command: Command = [JUDGE, "explain", "--json", problem, source, "--time-limit", "0.5",
                        "--budget", str(BUDGET_SECONDS)]
    start = time.perf_counter()
    result = subprocess.run(command, env=bench.environment, capture_output=True, check=False)
    seconds = time.perf_counter() - start
    return json.loads(result.stdout)["explanation"]["growth"]["class"], seconds


def growth_classes(bench: Bench) -> None:
    """`judge explain` on bundled examples that are too slow, with a budget of 10 s"""
    for problem, name, wanted in EXAMPLES:
        source = REPOSITORY / "problems" / problem / "submissions/time_limit_exceeded" / name
        # The first round generates the tests and fills the cache.
        named, seconds = zip(*[explain(bench, problem, source) for _ in range(ROUNDS + 1)][1:])
        bench.report(f"{name}, {wanted}", f"{named.count(wanted)} of {ROUNDS} rounds")
        bench.report(f"{name}, time", spread(seconds, " s"))


def explains_to_owner(bench: Bench, problem: str, source: Path) -> bool:
    command: Command = [JUDGE, "explain", "--json", problem, source]
    result = subprocess.run(command, env=bench.environment, capture_output=True, check=False)
    return "counterexample" in json.loads(result.stdout)["explanation"]


def unexplained_to_students(bench: Bench, problem: str, sources: Path) -> list[str]:
    """Grades the sources as a class, whose feedback may not draw on the secret tests."""
    out = bench.folder / f"marks-{problem}"
    command: Command = [JUDGE, "grade", "--json", problem, sources, "--out", out]
    lines = map(json.loads, subprocess.check_output(command, env=bench.environment).splitlines())
    return [line["student"] for line in lines if line["type"] == "grade"
            and "An input on which it fails" not in (out / line["feedback"]).read_text()]


def counterexamples(bench: Bench) -> None:
    """Bundled wrong answers for which a failing input is shown, with the default budgets"""
    folders = {path.parts[-3]: path
               for path in sorted(REPOSITORY.glob("problems/*/submissions/wrong_answer"))}
    sources = [(problem, path) for problem, folder in folders.items() for path in folder.iterdir()]
    by_explain = [path.stem for problem, path in sources
                  if not explains_to_owner(bench, problem, path)]
    by_grade = [name for problem, folder in folders.items()
                for name in unexplained_to_students(bench, problem, folder)]
    total = len(sources)
    bench.report("judge explain", f"{total - len(by_explain)} of {total}", "95%",
                 len(by_explain) <= 0.05 * total)
    bench.report("judge grade, without secret tests", f"{total - len(by_grade)} of {total}")
    for command, missed in [("judge explain", by_explain), ("judge grade", by_grade)]:
        bench.report(f"missed by {command}", ", ".join(missed) or "none")
