"""Usage: bench.py [NAME...]. Prints each figure as a median and its range, beside its target."""

import sys
import tempfile
from pathlib import Path

import accuracy
import busy_core
import classes
import cluster
import comparing
import compiling
import contest
import deadline
import explaining
import forks
import loading
import overhead
import season
import soak
import unit_suites
import verifying
from measuring import Bench

BENCHMARKS = [
    overhead.per_test, overhead.two_cores, overhead.more_tests, compiling.new_cpp,
    compiling.unchanged_c, comparing.large_output, accuracy.trivial, accuracy.known_use,
    busy_core.busy_core, soak.soak, classes.c_class, classes.python_class, classes.numpy_class,
    classes.java_class, classes.more_submissions, forks.one_source, forks.java_verdict,
    verifying.problem_set, contest.crowd, contest.one_verdict, season.long_season,
    deadline.last_minute, cluster.cluster_cost, explaining.growth_classes,
    explaining.counterexamples, loading.large_problem, unit_suites.pytest_class,
    unit_suites.junit_class,
]


def main(names: list[str]) -> None:
    known = [benchmark.__name__ for benchmark in BENCHMARKS]
    if set(names) - set(known):
        sys.exit("the benchmarks are: " + ", ".join(known))
    with tempfile.TemporaryDirectory(prefix="judge-bench-") as folder:
        Path(folder).chmod(0o755)
        bench = Bench(Path(folder))
        for benchmark in BENCHMARKS:
            if not names or benchmark.__name__ in names:
                print(benchmark.__doc__, flush=True)
                benchmark(bench)
        print(f"{bench.missed} targets missed" if bench.missed else "Every target is met.")


if __name__ == "__main__":
    main(sys.argv[1:])
