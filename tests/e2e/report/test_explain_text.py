"""What `judge explain` prints for a learner, and how it sizes inputs without a description."""

import re

import pytest

from harness import write_files

SOLVER = "input()\nprint(sum(map(int, input().split())))\n"
DESCRIBED = ("solver: solver.py\ntime_limit: 0.3\nfunction: total\noutput: long\ninput:\n"
             '  - {name: a, type: "int[]", length: [1, 100000], range: [0, 9]}\n')
# It spins for a CPU time that it computes, so its growth is the same on every machine.
QUADRATIC = """#include <stdio.h>
#include <time.h>
int main(void) {
    long n;
    scanf("%ld", &n);
    while (clock() < n * n / 6000);
    printf("%ld\\n", n);
}
"""


def ones(count):
    return f"{count}\n" + "1 " * count + "\n"


@pytest.fixture
def explain(judge, folder):
    def run(problem, name, source):
        write_files(folder / "total", {"solver.py": SOLVER, **problem})
        write_files(folder, {name: source})
        result = judge("explain", "total", name, "--budget", 300, cwd=folder)
        assert result.status == 1, result.stderr
        return result.stdout
    return run


def test_a_crash_shows_the_arguments_the_line_and_its_meaning(explain):
    text = explain({"judge.yaml": DESCRIBED + "random_tests: 3\n"}, "a.py",
                   "def total(a):\n    return sum(a) + a[len(a)]\n")
    assert re.search(r"^  arguments +a = \[\d\]$", text, re.M)
    assert "The fault: IndexError at a.py:2\n  2 | return sum(a) + a[len(a)]\n" in text


def test_growth_is_measured_on_the_problems_own_tests(explain):
    tests = {f"{count}.in": ones(count) for count in [2500 * 2 ** step for step in range(5)]}
    text = explain({"judge.yaml": "solver: solver.py\ntime_limit: 0.3\n", **tests,
                    "300000.in": ones(300000)}, "a.c", QUADRATIC)
    assert re.search(r"words of input +this program\n", text)
    sizes = {int(size) for size in re.findall(r"^ +(\d+) +(?:over )?[\d.]+ ms$", text, re.M)}
    assert len(sizes) >= 3 and {f"{size - 1}.in" for size in sizes} <= {*tests, "300000.in"}


def test_growth_is_measured_on_smaller_runs_of_the_generator(explain):
    text = explain({
        "problem.yaml": "problem_format_version: 2025-09\nlimits: {time_limit: 0.3}\n",
        "input_validators/any.py": "raise SystemExit(42)\n",
        "generators/ones.py": "import sys\nn = int(sys.argv[1])\nprint(n)\nprint('1 ' * n)\n",
        "generators/generators.yaml":
            "solution: /solver.py\ndata: {secret: {data: {large: ones.py 300000}}}\n",
    }, "a.c", QUADRATIC)
    sizes = {int(size) for size in re.findall(r"^ +(\d+) +(?:over )?[\d.]+ ms$", text, re.M)}
    assert len(sizes - {300001}) >= 3
    assert "Its growth is quadratic" in text and "the test, of size 300001, needs about" in text
