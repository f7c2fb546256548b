"""With random_seed, a program's random numbers are those that its language makes from that seed."""

import ctypes
import random

from harness import write_files

SEED = 7
LIBC = ctypes.CDLL(None)
LIBC.drand48.restype = ctypes.c_double


def judge_each(judge, folder, settings, sources):
    write_files(folder, {"p/judge.yaml": f"random_seed: {SEED}\n{settings}\n", **sources})
    names = dict.fromkeys(name.split("/")[0] for name in sources if not name.startswith("p/"))
    return judge("run", "--json", folder / "p", *(folder / name for name in names))


def check_accepted(judge, folder, settings, numbers, sources):
    answer = " ".join(map(str, numbers))
    tests = f"tests: {{a: {{in: x, ans: {answer}}}}}"
    result = judge_each(judge, folder, f"{settings}\n{tests}", sources)
    assert {line.get("verdict") for line in result.lines} == {"AC"}, result.stdout + result.stderr


def test_python_however_it_is_seeded(judge, folder):
    generator = random.Random(SEED)
    draws = ["random.randrange(1000)", "random.Random().randrange(1000)",
             "random.seed(time.time()) or random.randrange(1000)",
             "tempfile.mktemp() and random.seed() or random.randrange(1000)"]
    check_accepted(judge, folder, "languages: [python]",
                   [generator.randrange(1000) for _ in range(3)],
                   {f"s{index}.py": "import random, tempfile, time\n"
                    + "random.seed(1)\n" * (index % 2)
                    + f"print(*[{draw} for _ in range(3)])" for index, draw in enumerate(draws)})


def test_numpy_makes_the_solvers_numbers(judge, folder):
    program = "import numpy as np\n{}\nprint(np.random.rand(), np.random.default_rng().random())"
    result = judge_each(
        judge, folder, "languages: [python]\nsolver: solver.py\ntime_limit: 9\ntests: {a: {in: x}}",
        {"p/solver.py": program.format(""), "a.py": program.format("np.random.seed()")})
    assert [line["verdict"] for line in result.lines] == ["AC"]


def test_c_with_and_without_srand(judge, folder):
    LIBC.srand(SEED)
    program = ('#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n'
               'int main(void) { %s printf("%%d\\n", rand()); return 0; }\n')
    numbers = [LIBC.rand()]
    check_accepted(judge, folder,
                   "languages: [c, cpp]\n"
                   "flags: {c: -std=c89 -pedantic -Wall -Wextra -Werror -static}",
                   numbers, {"a.c": program % "", "b.c": program % "srand(time(0));",
                             "c.cpp": program % "srand(time(0));"})
    check_accepted(judge, folder, "languages: [c]\nmake: dice", numbers, {
        "m/src/a.c": program % "srand(time(0));",
        "m/Makefile": "dice:\n\tcd src; cc a.c -o ../dice\n"})


def test_all_of_javas_generators_share_one_sequence(judge, folder):
    check_accepted(judge, folder, "languages: [java]\ntime_limit: 9", ["true"] * 4, {
        "A.java": """import java.util.*;
            import java.util.concurrent.ThreadLocalRandom;
            public class A { public static void main(String[] a) {
                Random fixed = new Random(7);
                System.out.printf("%b %b %b %b", new Random().nextInt() == fixed.nextInt(),
                    Math.random() == fixed.nextDouble(),
                    new java.util.Random(System.currentTimeMillis()).nextInt() == fixed.nextInt(),
                    ThreadLocalRandom.current().nextInt() == fixed.nextInt());
            } }"""})


def test_javascript(judge, folder):
    LIBC.srand48(ctypes.c_long(SEED))
    check_accepted(judge, folder, "languages: [js]", [LIBC.drand48() for _ in range(2)],
                   {"a.js": "console.log(Math.random(), Math.random())"})


def test_each_unit_test_in_javascript_starts_the_sequence_again(judge, folder):
    LIBC.srand48(ctypes.c_long(SEED))
    dice = "exports.roll = () => Math.random();\n"
    check = f"() => require('assert').equal(require('./dice').roll(), {LIBC.drand48()})"
    result = judge_each(judge, folder, "unit_tests: [dice.test.js]\nsolver: solution", {
        "p/dice.test.js": "const { test } = require('node:test');\n"
                          f"test('a', {check});\ntest('b', {check});\n",
        "p/solution/dice.js": dice, "dice.js": dice})
    assert [line["verdict"] for line in result.lines] == ["AC"], result.stderr


def test_a_scripts_own_trial_takes_no_numbers_from_a_snippet(judge, folder):
    for language, name, source, code in [
            ("python", "a.py", "from random import random as roll\n", "print(roll())"),
            ("js", "a.js", "const roll = () => Math.random();\n", "console.log(roll())")]:
        result = judge_each(
            judge, folder / language,
            f"languages: [{language}]\nsolver: {name}\ntests: {{a: {{code: {code}}}}}",
            {f"p/{name}": source, name: source + code})
        assert [line["verdict"] for line in result.lines] == ["AC"], result.stderr


def test_a_framework_that_would_ignore_the_seed_is_refused(judge, folder):
    for name, text, source in [("ATest.java", "import org.junit.Test;\n", "A.java"),
                               ("test_a.c", '#include "unity.h"\n', "a.c")]:
        result = judge_each(judge, folder / source, f"unit_tests: [{name}]",
                            {f"p/{name}": text, source: "\n"})
        assert result.status == 2 and "random_seed does not work with " in result.stderr


def test_what_cannot_be_fixed_is_an_error_and_no_mark(judge, folder):
    for languages, name, source, message in [
            ("", "a.py", "print(1)", "random_seed needs the language of the answers"),
            ("[python, java]", "a.py", "print(1)", "Python 3 and Java make different numbers"),
            ("[python]", "a.py", "np.random.RandomState()", "but not this use of RandomState"),
            ("[go]", "a.go", "package main", "cannot fix the numbers of Go"),
            ("[cpp]", "a.cpp", "\nstd::random_device d;", "a.cpp:2: this problem's random_seed")]:
        result = judge_each(judge, folder, f"languages: {languages}\ntests: {{a: {{ans: 1}}}}",
                            {name: source})
        assert result.status == 2 and message in result.stdout + result.stderr
