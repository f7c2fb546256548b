"""What a sandboxed and checked test costs, against starting the same binary with nothing."""

import shutil
import subprocess
from pathlib import Path

from rig import JUDGE, PROGRAMS, SPAWN, Command, Rig, ratios, spread

TESTS = 2000
BUBBLEWRAP_TESTS = 100
ROUNDS = 9
FEW_ROUNDS = 3


def tiny_tests(rig: Rig, name: str, count: int) -> Path:
    return rig.problem(name, ((f"{n} {n * n}\n", f"{n + n * n}\n") for n in range(count)))


def build_sum(rig: Rig) -> Path:
    """As the judge builds it for a problem with this many tests."""
    binary = rig.folder / "sum"
    subprocess.run(["gcc", "-std=gnu17", "-O2", "-static", "-o", binary, PROGRAMS / "sum.c", "-lm"],
                   check=True)
    return binary


def per_test(rig: Rig) -> None:
    """One test against a bare posix_spawn: the whole `judge run --json`, per test"""
    problem = tiny_tests(rig, "tiny", TESTS)
    binary = build_sum(rig)
    judge: Command = [JUDGE, "run", "--json", problem, PROGRAMS / "sum.c"]
    times = rig.interleave({
        "bare": [SPAWN, problem, str(TESTS), binary],
        "namespaces": [*judge, "-j", "1", "--isolation", "namespaces"],
        "landlock": [*judge, "-j", "1", "--isolation", "landlock"],
        "bubblewrap": [SPAWN, problem, str(BUBBLEWRAP_TESTS), str(shutil.which("bwrap")),
                       "--unshare-all", "--ro-bind", binary, "/sum", "/sum"],
    }, ROUNDS)
    rig.report("bare spawn", spread([each * 1000 / TESTS for each in times["bare"]], " ms"))
    for kind in ["namespaces", "landlock"]:
        rig.at_most(f"judge, {kind}, -j 1", ratios(times[kind], times["bare"]), 1.5)
    scale = TESTS / BUBBLEWRAP_TESTS
    rig.report("bubblewrap --unshare-all",
               spread([own * scale / bare for own, bare in zip(times["bubblewrap"], times["bare"])],
                      "x"))


def two_cores(rig: Rig) -> None:
    """2,000 tiny tests with `-j 2` against `-j 1`, and two bare spawners against one"""
    problem = tiny_tests(rig, "shared", TESTS)
    binary = build_sum(rig)
    judge: Command = [JUDGE, "run", "--json", problem, PROGRAMS / "sum.c"]
    times = rig.interleave({
        "one spawner": [SPAWN, problem, str(TESTS), binary],
        "two spawners": ["sh", "-c", '"$@" & "$@" && wait $!', "sh",
                         SPAWN, problem, str(TESTS // 2), binary],
        "one worker": [*judge, "-j", "1"],
        "two workers": [*judge, "-j", "2"],
    }, ROUNDS)
    ceilings = ratios(times["one spawner"], times["two spawners"])
    gains = ratios(times["one worker"], times["two workers"])
    rig.report("two bare spawners, as fast", spread(ceilings, "x"))
    rig.at_least("judge -j 2, as fast", gains, 1.8)
    rig.report("judge's gain against theirs", spread(ratios(gains, ceilings), "x"))


def more_tests(rig: Rig) -> None:
    """`judge run --json` on 20,000 tiny tests against 2,000"""
    judge: Command = [JUDGE, "run", "--json"]
    times = rig.interleave({
        name: [*judge, tiny_tests(rig, name, count), PROGRAMS / "sum.c"]
        for name, count in [("few", TESTS), ("many", 10 * TESTS)]}, FEW_ROUNDS)
    rig.report("2,000 tests", spread(times["few"], " s"))
    rig.at_most("20,000 tests", ratios(times["many"], times["few"]), 11)
