"""A problem bans or requires constructs."""

import csv
import json
import random
import re

import pytest
from harness import write_files

TESTS = "tests: {sample: {in: 21, ans: 42}}\n"

# Each line that ends with BAD, and no other, uses what is banned. No source reaches a compiler.
USES = {
    "sorted, .sort, sum": {"a.py": """\
# sorted(a)
s = "sorted(a)" + f"sorted {{sorted(a)}} {a:sum}"
print(f"{sorted(a)}")  # BAD
def sort(a, key=None):
    sum = 0
    for sorted in a: sum += sorted
    a.sort()  # BAD
    return sort(a), sum
def apply(sum, a):
    return sum(a)
class Own:
    def sorted(self): return self.sorted()
    def total(self): self.sum = 1; return sum(self.a)  # BAD
sum = sum(a)  # BAD
""", "own.py": """\
def sorted(a): return a
sorted(a), f(sum=1)
a.sort()  # BAD
""", "alias.py": "order = sorted  # BAD\n", "capital.py": """\
def sort(L):
    L.sort()  # BAD
class Own:
    def sorted(a): return Own.sorted(a)
"""},
    "sort, max, count, vector": {"a.cpp": """\
#include <vector>
#define UNUSED(a) std::sort(a)
#define ORDER(a) std::sort(a) // BAD
void sort(int *a) { std::sort(a, a + 1); } // BAD
struct P { int a, count; };
int main() {
    map<int, int> count({}), max;
    vector<int> v; // BAD
    sort(a); ORDER(a); p.count++; puts("max(");
    cout << 2 * std::max(1, 2); // BAD
}
""", "A.java": """\
import java.util.vector;
class A {
    static void sort(int[] a) { Arrays.sort(a); } // BAD
    int count() { int max = 0; sort(a); A.sort(a); return other.count() + max; }
    void f() { list.sort(null); } // BAD
    int g() { return Math.max(1, 2); } // BAD
}
""", "a.js": """\
const sort = (a) => a, {max} = o, p = {count: 1};
sort(max, p.count, /sort()/, [].map(vector => vector));
log(`max ${Math.max(1)}`); // BAD
a.sort(); // BAD
"""},
    "import itertools, math.sqrt, include <algorithm>, import java.util.Stack, while": {"a.py": """\
import os, itertools as it  # BAD
from itertools import chain  # BAD
import itertools2, math as m
print(m.sqrt(2))  # BAD
print(numpy.sqrt(2), "while")
while True: pass  # BAD
""", "a.c": "#include <algorithm> // BAD\n#include <stdio.h>\n", "A.java": """\
import java.util.*;
class A { Stack<A> s; } // BAD
"""},
    "loop": {"a.py": "loop = 1\nprint([a for a in b])  # BAD\n",
             "a.rs": "impl A for B {}\nfn main() { loop {} } // BAD\n"},
    "recursion": {"a.py": """\
def even(n): return odd(n - 1)  # BAD
def odd(n): return even(n - 1)  # BAD
def f(n): return f"{n}" + even(n)
def key(key): return key(1)
class A(B):
    def __init__(self): super().__init__()
    def pop(self): return self.items.pop()
    def len(self): return len(self.items)
    def walk(self): self.walk()  # BAD
""", "A.java": """\
class A {
    void show(int n) { show("" + n); }
    void show(String s) { }
    int size() { return list.size(); }
    int add(int a) { return add(a, 1); }
    int add(int a, int b) { return add(a, b - 1); } // BAD
}
""", "a.cpp": """\
int g(int);
void swap(P &a, P &b) { swap(a.x, b.x); }
int g(int n) { rep(i, n) { rep(j, n) n++; } return g(n); } // BAD
int main() { auto d = [&](auto self) { self(self); }; } // BAD
""", "a.js": "const f = n =>\n  f(n - 1); // BAD\nconst g = n => n\ng(1)\n", "a.go": """\
func f() bool { return f() } // BAD
func main() { if f() { } }
"""},
}


def judge_each(judge, folder, settings, sources):
    write_files(folder, {"p/judge.yaml": TESTS + settings, **sources})
    return judge("run", "--json", folder / "p", *(folder / name for name in sources)).lines


@pytest.mark.parametrize("banned", USES)
def test_only_real_uses_are_reported(judge, folder, banned):
    lines = judge_each(judge, folder, f"banned: [{banned}]\n", USES[banned])
    for line, (name, text) in zip(lines, USES[banned].items(), strict=True):
        bad = {f"{name}:{number}" for number, code in enumerate(text.splitlines(), 1)
               if code.endswith("BAD")}
        assert line["verdict"] == "CE" and line["message"].startswith("breaks a rule: ")
        assert set(re.findall(r"\w+\.\w+:\d+", line["message"])) == bad, line["message"]


def test_any_form_of_recursion_meets_the_requirement(judge, folder):
    meets = ["def f(n):\n    def g(): return f(n)\n    return g()", "f = lambda n: f(n - 1)",
             "def f(a): return list(map(f, a))", "def f(n): return f'{f(n)}'",
             "class T:\n    def height(self): return self.left.height()",
             "class L:\n    def __len__(self): return 1 + len(self.rest)"]
    lacks = ["def f(n): return n\nf(f(1))  # f(n)",
             "def total(a):\n    total = 0\n    return total",
             "def sort(a): a.sort()"]
    lines = judge_each(judge, folder, "required: recursion\n", {
        f"s{index}.py": text + "\nprint(42)\n" for index, text in enumerate(meets + lacks)})
    assert [line["verdict"] for line in lines] == ["AC"] * len(meets) + ["CE"] * len(lacks)
    assert "`recursion` is required" in lines[-1]["message"]


def test_a_function_of_the_starter_can_be_required(judge, folder):
    starter = "def show(n): print(n)\n"
    write_files(folder, {"p/starter/a.py": starter})
    lines = judge_each(judge, folder, "required: show\nbanned: max", {
        "a.py": starter + "show(42 or node.max)", "b.py": starter + "print(42)"})
    assert [line["verdict"] for line in lines] == ["AC", "CE"]


def test_a_class_is_judged_on_its_own_lines(judge, folder):
    starter = "def show(a):\n    print(*sorted(a))\n"
    cells = [{"cell_type": "code", "source": text} for text in [starter, "twice = 0\nsorted([])"]]
    write_files(folder, {
        "hw/assignment.yaml": "problems: [{problem: p, points: 10, files: [lab.py]}]\n",
        "hw/p/judge.yaml": TESTS + "banned: [sorted]\nsolver: solver.py\n",
        "hw/p/solver.py": starter + "def twice(n): return sorted([2 * n])[0]\n",
        "hw/p/starter/lab.py": starter,
        "hw/p/include/main.py": "import lab\nlab.show(sorted([lab.twice(int(input()))]))\n",
        "class/ann_1_11_lab.py": "def twice(n): return 2*n\ndef show(a):\n  print( *sorted(a) )\n",
        "class/bob_2_12_lab.ipynb": json.dumps({"cells": cells})})
    result = judge("grade", folder / "hw", folder / "class", "--out", folder / "marks")
    with open(folder / "marks/grades.csv", encoding="utf-8-sig") as table:
        assert [(row["score"], row["status"]) for row in csv.DictReader(table)] == [
            ("10", "graded"), ("0", "graded")]
    assert "get 0 for a banned or required construct: bob" in result.stdout + result.stderr
    pages = "".join(path.read_text() for path in (folder / "marks").rglob("*.html"))
    assert "is banned, and is used at lab.py:10 (cell 2, line 2)" in pages

    write_files(folder, {"one/lab.py": "def twice(n): return sorted([2 * n])[0]\n"})
    result = judge("gradescope", folder / "hw", folder / "one")
    assert json.loads(result.stdout)["score"] == 0 and "is used at lab.py:1" in result.stdout

    judge("export", folder / "hw/p", "--format", "handout", "--out", folder / "handout.zip")
    result = judge("run", folder / "handout.zip", folder / "one/lab.py")
    assert "is used at lab.py:1" in result.stdout

    result = judge("verify", folder / "hw/p")
    assert result.status == 1 and "is used at lab.py:3" in result.stdout


def test_unit_tests_get_the_rules_the_seed_and_notebooks(judge, folder):
    right = "import random\ndef roll():\n    for _ in 'a': return random.randrange(1000)\n"
    first = random.Random(7).randrange(1000)
    suite = ("import unittest\nfrom dice import roll\nclass T(unittest.TestCase):\n" + "".join(
        f"    def test_{name}(self): self.assertEqual(sorted([roll()]), [{first}])\n"
        for name in "ab"))
    write_files(folder, {
        "p/judge.yaml": "unit_tests: [test_dice.py]\nrandom_seed: 7\n"
                        "banned: sorted\nrequired: loop\n",
        "p/test_dice.py": suite, "p/starter/dice.py": "def roll(): ...\n",
        "ann/dice.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": "!ls\n" + right}]}),
        "ann/test_dice.py": suite, "ann/test_mine.py": suite,
        "bob/dice.py": right + "sorted([])\n", "cy/dice.ipynb": "{",
        "di/dice.py": f"def roll(): return {first}\n", "di/draft.py": "print(1\n"})
    paths = [folder / name for name in ["p", "ann", "bob", "cy", "di"]]
    ann, bob, cy, di = judge("run", "--json", *paths).lines
    assert [test["verdict"] for test in ann["tests"]] == ["AC", "AC"], ann
    assert bob["message"] == "breaks a rule: `sorted` is banned, and is used at dice.py:4"
    assert cy["verdict"] == "CE" and "dice.ipynb is a damaged notebook" in cy["message"]
    assert "`loop` is required" in di["message"]


@pytest.mark.parametrize("settings, message", [
    ("banned: sorted, sum", "judge.yaml:2: each item of banned must be a name such as"),
    ("banned: [loop]\nrequired: [loop]", "judge.yaml:3: loop is both banned and required")])
def test_a_rule_that_cannot_be_kept_is_an_error(judge, folder, settings, message):
    write_files(folder, {"p/judge.yaml": TESTS + settings, "a.py": "print(42)"})
    result = judge("run", folder / "p", folder / "a.py")
    assert result.status == 2 and message in result.stderr
