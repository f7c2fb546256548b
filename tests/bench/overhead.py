"""What a sandboxed and checked test costs, against starting the same binary with nothing."""

import shutil
import subprocess
from pathlib import Path

from measuring import JUDGE, PROGRAMS, SPAWN, Bench, Command, ratios, spread

TESTS = 2000
BUBBLEWRAP_TESTS = 100
ROUNDS = 9
FEW_ROUNDS = 3


def tiny_tests(bench: Bench, name: str, count: int) -> Path:
    return bench.problem(name, ((f"{n} {n * n}\n", f"{n + n * n}\n") for n in range(count)))


def build_sum(bench: Bench) -> Path:
    """As the judge builds it for a problem with this many tests."""
    binary = bench.folder / "sum"
    subprocess.run(["gcc", "-std=gnu17", "-O2", "-static", "-o", binary, PROGRAMS / "sum.c", "-lm"],
                   check=True)
    return binary


def per_test(bench: Bench) -> None:
    """One test against a bare posix_spawn: the whole `judge run --json`, per test"""
    problem = tiny_tests(bench, "tiny", TESTS)
    binary = build_sum(bench)
    judge: Command = [JUDGE, "run", "--json", problem, PROGRAMS / "sum.c"]
    times = bench.interleave({
        "bare": [SPAWN, problem, str(TESTS), binary],
        "namespaces": [*judge, "-j", "1", "--isolation", "namespaces"],
        "landlock": [*judge, "-j", "1", "--isolation", "landlock"],
        "bubblewrap": [SPAWN, problem, str(BUBBLEWRAP_TESTS), str(shutil.which("bwrap")),
                       "--unshare-all", "--ro-bind", binary, "/sum", "/sum"],
    }, ROUNDS)
    bench.report("bare spawn", spread([each * 1000 / TESTS for each in times["bare"]], " ms"))
    for kind in ["namespaces", "landlock"]:
        bench.at_most(f"judge, {kind}, -j 1", ratios(times[kind], times["bare"]), 1.5)
    scale = TESTS / BUBBLEWRAP_TESTS
    scaled = [own * scale for own in times["bubblewrap"]]
    bench.report("bubblewrap --unshare-all", spread(ratios(scaled, times["bare"]), "x"))


def two_cores(bench: Bench) -> None:
    """2,000 tiny tests with `-j 2` against `-j 1`, and two bare spawners against one"""
    problem = tiny_tests(bench, "shared", TESTS)
    binary = build_sum(bench)
    judge: Command = [JUDGE, "run", "--json", problem, PROGRAMS / "sum.c"]
    times = bench.interleave({
        "one spawner": [SPAWN, problem, str(TESTS), binary],
        "two spawners": ["sh", "-c", '"$@" & "$@" && wait $!', "sh",
                         SPAWN, problem, str(TESTS // 2), binary],
        "one worker": [*judge, "-j", "1"],
        "two workers": [*judge, "-j", "2"],
    }, ROUNDS)
    ceilings = ratios(times["one spawner"], times["two spawners"])
    gains = ratios(times["one worker"], times["two workers"])
    bench.report("two bare spawners, as fast", spread(ceilings, "x"))
    bench.at_least("judge -j 2, as fast", gains, 1.8)
    bench.report("judge's gain against theirs", spread(ratios(gains, ceilings), "x"))


def more_tests(bench: Bench) -> None:
    """`judge run --json` on 20,000 tiny tests against 2,000"""
    judge: Command = [JUDGE, "run", "--json"]
    times = bench.interleave({
        name: [*judge, tiny_tests(bench, name, count), PROGRAMS / "sum.c"]
        for name, count in [("few", TESTS), ("many", 10 * TESTS)]}, FEW_ROUNDS)
    bench.report("2,000 tests", spread(times["few"], " s"))
    bench.at_most("20,000 tests", ratios(times["many"], times["few"]), 11)
