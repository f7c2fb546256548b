"""Whether the reported time and memory are the program's own."""

import statistics

from measuring import PROGRAMS, Bench, spread

REPEATS = 5


def trivial(bench: Bench) -> None:
    """What is reported for a trivial C program, over 100 tests"""
    problem = bench.problem("trivial", ((f"{n} 1\n", f"{n + 1}\n") for n in range(100)))
    tests = bench.accepted(problem, PROGRAMS / "sum.c")["tests"]
    mib = [test["memory_kib"] / 1024 for test in tests]
    bench.report("memory", spread(mib, " MiB"), "under 2 MiB", max(mib) < 2)
    for key, label in [("cpu_ms", "CPU time"), ("wall_ms", "wall time")]:
        ms = [test[key] for test in tests]
        bench.report(label, spread(ms, " ms"), "under 3 ms", statistics.median(ms) < 3)


def reported(bench: Bench, mib: int, ms: int, key: str) -> list[float]:
    problem = bench.problem(f"known-{mib}-{ms}", [(f"{mib} {ms}\n", "")] * REPEATS,
                            "time_limit: 10\nmemory_limit: 2048\n")
    return [test[key] for test in bench.accepted(problem, PROGRAMS / "known_use.c")["tests"]]


def known_use(bench: Bench) -> None:
    """What is reported for programs of known use"""
    for mib in [1, 16, 128, 1024]:
        seen = [kib / 1024 for kib in reported(bench, mib, 0, "memory_kib")]
        bench.report(f"touches {mib} MiB", spread(seen, " MiB"), "5% + 2 MiB",
                     all(abs(each - mib) <= 0.05 * mib + 2 for each in seen))
    for ms in [10, 100, 1000]:
        seen = reported(bench, 0, ms, "cpu_ms")
        bench.report(f"computes for {ms} ms", spread(seen, " ms"), "5% + 5 ms",
                     all(abs(each - ms) <= 0.05 * ms + 5 for each in seen))
