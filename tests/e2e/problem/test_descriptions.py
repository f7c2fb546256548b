"""What a description in judge.yaml gives a problem: tests, an input check, and mutants to try."""

import re

import pytest
from harness import write_files

LARGEST = """#include <stdio.h>
int main(void) {
    int n, value, best = -1000;
    scanf("%d", &n);
    while (n-- > 0 && scanf("%d", &value) == 1)
        if (value > best) best = value;
    printf("%d\\n", best);
}
"""
ARRAY = 'input:\n  - {name: a, type: "int[]", length: [1, 500], range: [-1000, 1000]}\n'


def largest(folder, settings=ARRAY, **files):
    return write_files(folder / "largest", {
        "solver.c": LARGEST, "judge.yaml": "solver: solver.c\n" + settings, **files})


def test_a_solver_and_a_description_make_a_whole_problem(judge, folder):
    problem = largest(folder)
    write_files(folder, {"zero.c": LARGEST.replace("-1000", "0")})
    right, wrong = judge.verdicts(problem, problem / "solver.c", folder / "zero.c")
    assert (right["verdict"], len(right["tests"]), wrong["verdict"]) == ("AC", 32, "WA")
    lengths = [int(path.read_text().split()[0]) for path in problem.glob("secret/*.in")]
    assert (min(lengths), max(lengths)) == (1, 500)
    assert judge("verify", "--strict", problem).status == 0
    assert judge("gen", problem).status == judge("gen", "--check", problem).status == 0


def test_the_tests_follow_the_description(judge, folder):
    problem = largest(folder)
    judge("gen", problem)
    largest(folder, ARRAY.replace("500", "7") + "random_tests: 5\n")
    judge("gen", problem)
    inputs = sorted(problem.glob("secret/*.in"))
    assert len(inputs) == 5 and max(int(path.read_text().split()[0]) for path in inputs) == 7


def test_random_tests_join_stored_ones_only_if_they_are_asked_for(judge, folder):
    problem = largest(folder, **{"1.in": "2\n4 5\n"})
    assert len(judge.verdict(problem, problem / "solver.c")["tests"]) == 1
    largest(folder, ARRAY + "random_tests: 3\n")
    assert len(judge.verdict(problem, problem / "solver.c")["tests"]) == 1 + 3 + 2


@pytest.mark.parametrize("text, words", [
    ("2\n4 5000\n", 'line 2: each of a must be a whole number from -1000 to 1000, not "5000"'),
    ("3\n4 5\n", "but the input ends"),
    ("1\n4\n\n5\n", 'line 4: the input should end before "5"'),
    ("0\n", "line 1: the length of a must be from 1 to 500"),
])
def test_a_stored_test_that_breaks_the_description_is_refused(judge, folder, text, words):
    problem = largest(folder, **{"1.in": text, "1.ans": "5\n"})
    result = judge("run", problem, problem / "solver.c")
    assert result.status == 2 and "1.in: " in result.stderr and words in result.stderr


def test_a_test_saved_on_windows_fits_as_a_clean_one_does(judge, folder):
    problem = largest(folder, **{"1.in": "\ufeff2\r\n4 5\r\n\r\n", "1.ans": "5\r\n"})
    assert judge.verdict(problem, problem / "solver.c")["verdict"] == "AC"


@pytest.mark.parametrize("settings, line, words", [
    ("input:\n  - {name: a, type: integer}\n", 3, "type must be int, long, double, bool, char"),
    ("input:\n  - {name: a, type: int}\n", 3, 'a needs "range: [least, most]"'),
    ("input:\n  - name: a\n    type: int\n    range: [5, 1]\n", 5, "the smaller one first"),
    ("input:\n  - {name: a, type: int, range: [0, 3e9]}\n", 3, "to 2147483647"),
    ("input:\n  - {name: a, type: int, rnage: [0, 3]}\n", 3, '"range"'),
    ("input:\n  - {name: a b, type: bool}\n", 3, "a name of letters"),
    ("input:\n  - {name: a, type: bool, length: [1, 2]}\n", 3, "length does not apply"),
    ("input:\n  - {name: a, type: bool}\n  - {name: a, type: bool}\n", 4, "two entries named a"),
    ('input:\n  - {name: a, type: "int[]", length: 9, range: [1, 3], distinct: true}\n', 3,
     "too few numbers"),
    ("function: f\n" + ARRAY, 2, 'needs "output"'),
    ("random_tests: 4\n", 2, 'needs "input"'),
])
def test_a_faulty_description_names_its_line(judge, folder, settings, line, words):
    result = judge("gen", largest(folder, settings))
    assert result.status == 2 and f"judge.yaml:{line}: " in result.stderr and words in result.stderr


def mutation_of(judge, problem):
    result = judge("verify", "--mutate", "--json", problem)
    return result.status, result.lines[-1]["mutation"]


def test_mutants_show_the_test_that_is_missing(judge, folder):
    problem = largest(folder, **{"1.in": "2\n4 5\n", "2.in": "1\n3\n"})
    status, mutation = mutation_of(judge, problem)
    found = {(mutant["line"], mutant["from"], mutant["to"]): mutant["counterexample"]
             for mutant in mutation["survivors"]}
    assert status == 1 and 0 < mutation["caught"] == mutation["mutants"] - len(found)
    assert found[3, "1000", "999"]["input"] == "1\n-1000\n"
    assert found[6, ">", ">="] is None

    shown = judge("verify", "--mutate", problem).stdout
    assert f"{mutation['caught']} of {mutation['mutants']} caught" in shown
    assert re.search(r"Add these inputs as tests:\n.*1000.*999.*\n +input +1\n +-1000\n", shown)

    write_files(problem, {"3.in": found[3, "1000", "999"]["input"]})
    status, mutation = mutation_of(judge, problem)
    assert status == 0 and not any(mutant["counterexample"] for mutant in mutation["survivors"])


def test_mutants_are_skipped_if_the_solver_fails_the_tests(judge, folder):
    result = judge("verify", "--mutate", largest(folder, **{"1.in": "1\n4\n", "1.ans": "5\n"}))
    assert "skipped: mutants: the solver" in result.stdout and "itself fails 1" in result.stdout


@pytest.mark.parametrize("entry, text, wanted", [
    ("{name: a, type: bool}", "maybe", "true or false"),
    ("{name: a, type: double, range: [0, 1.5]}", "1.6", "a number from 0 to 1.5"),
    ("{name: a, type: string, length: [1, 3], alphabet: ab}", "abc", "of the characters ab"),
])
def test_a_stored_test_that_breaks_its_description_says_what_was_wanted(judge, folder, entry, text,
                                                                        wanted):
    write_files(folder, {"p/judge.yaml": f"input: [{entry}]\n", "p/1.in": f"{text}\n",
                         "p/1.ans": "1\n", "a.py": "print(1)\n"})
    result = judge("run", folder / "p", folder / "a.py")
    assert result.status == 2 and "1.in: " in result.stderr and wanted in result.stderr
