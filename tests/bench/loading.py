"""What taking a snapshot costs for a problem with large tests."""

import time

from measuring import JUDGE, PROGRAMS, Bench, Command, spread

TESTS = 128
TEST_BYTES = 8 * 1024 * 1024
ROUNDS = 15
# The judge reads a file again if it changed so lately that a second change might not show.
SETTLING_SECONDS = 3


def large_problem(bench: Bench) -> None:
    """`judge run --samples` with 1 GiB of unchanged tests, against as many tiny ones"""
    commands: dict[str, Command] = {}
    for name, size in ("tiny", 0), ("large", TEST_BYTES):
        tests = ((f"{number} 0".ljust(size) + "\n", f"{number}\n") for number in range(TESTS))
        problem = bench.problem(f"{name}-tests", tests)
        (problem / "sample.in").write_text("1 2\n")
        (problem / "sample.ans").write_text("3\n")
        commands[name] = [JUDGE, "run", "--json", "--samples", problem, PROGRAMS / "sum.c"]
    time.sleep(SETTLING_SECONDS)
    bench.seconds(commands["tiny"])
    bench.report("the first time", f"{bench.seconds(commands['large']):.1f} s")
    times = bench.interleave(commands, ROUNDS)
    bench.report("tiny tests", spread([1000 * each for each in times["tiny"]], " ms"))
    extra_ms = [1000 * (large - tiny) for large, tiny in zip(times["large"], times["tiny"])]
    bench.report("1 GiB of tests, more by", spread(extra_ms, " ms"))
