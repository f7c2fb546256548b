"""Whether `judge explain` names the growth of real programs, and how long it takes."""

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
