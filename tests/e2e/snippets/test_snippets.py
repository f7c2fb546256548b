"""Tests that are a few lines of code, in each language that they may be in."""

import json
import re

import pytest

from clustering import Cluster
from harness import write_files
from serving import Server, make_contest, program
from suites import SECRET, judge_all, lost, read_all_that_students_get, row

NAMES = ["sample-add", "sample-twice", "fresh", "again", "reads", "hidden"]


def make_problem(folder, name, solver, codes):
    """In C and Python, the answers of the last two come from the solver."""
    has_solver = name.endswith((".c", ".py"))
    answers = [3, 8, 1, 1] + ([] if has_solver else [21, 2 * int(SECRET)])
    tests = {test: {"code": code} for test, code in zip(NAMES, codes)}
    for test, answer in zip(NAMES, answers):
        tests[test]["ans"] = answer
    tests["reads"]["in"] = "20"
    settings = {"points": 1, "time_limit": 5, "tests": tests}
    if has_solver:
        settings["solver"] = name
    return write_files(folder / "calc", {"judge.yaml": json.dumps(settings), name: solver})


C_CODE = """#include <stdio.h>
#include <stdlib.h>
static int calls;
int add(int a, int b) { return a + b; }
int twice(int n) { return 2 * n; }
int count(void) { return ++calls; }
"""
C_SNIPPETS = ['printf("%d", add(1, 2))', 'printf("%d", twice(4));', 'printf("%d", count());',
              'printf("%d", count());', 'int n; scanf("%d", &n); printf("%d", add(n, 1));',
              f'#include <ctype.h>\nprintf("%d", twice({SECRET}) + isdigit(0));']
C_SPY = f"""FILE *self = fopen("/proc/self/exe", "rb"); int last = 0, c, key = atoi("{SECRET}");
    while (self && (c = getc(self)) != EOF) {{
        last = (int)((unsigned)last >> 8 | (unsigned)c << 24);
        if (last == key || last == 2 * key) return key;
    }}
    return self ? -1 : -2;"""

LANGUAGES = {
    "c": dict(
        file="calc.c", code=C_CODE, snippets=C_SNIPPETS, result="return a + b;",
        demo='int main(void) { puts("demo"); }', exits='printf("1"); exit(0);', spy=C_SPY),
    "cpp": dict(
        file="calc.cpp", code=C_CODE, snippets=C_SNIPPETS,
        demo='int main() { puts("demo"); }'),
    "java": dict(
        file="Calc.java", result="return a + b;",
        code="package lab;\npublic class Calc { static int calls;\n"
             "static int add(int a, int b) throws Exception { return a + b; }\n"
             "static int twice(int n) { return 2 * n; }\n"
             "static int count() { return ++calls; } }\n",
        snippets=[f"System.out.println(Calc.{call})"
                  for call in ["add(1, 2)", "twice(4)", "count()", "count()"]]
        + ["import java.util.Scanner;\n"
           "System.out.println(Calc.add(new Scanner(System.in).nextInt(), 1));",
           f'System.out.println(Calc.twice(Integer.parseInt("{SECRET}")));'],
        demo='class Demo { public static void main(String[] a) { System.out.println("demo"); } }',
        exits="System.out.println(1); System.exit(0); return 0;",
        spy='var top = java.nio.file.Path.of(System.getProperty("java.class.path")); int seen = 0;'
            "for (var path : java.nio.file.Files.walk(top).toList()) {"
            "  if (!path.toString().contains(\"snippet_\")) continue;"
            "  seen++; String text = new String(java.nio.file.Files.readAllBytes(path));"
            '  if (text.contains("parseInt")) return 42 * 10101; }'
            "return seen > 0 ? -1 : -2;"),
    "python": dict(
        file="my-calc.py", result="return a + b",
        code="import os\ncalls = []\ndef add(a, b): return a + b\ndef twice(n): return 2 * n\n"
             "def count(): calls.append(0); return len(calls)\n",
        snippets=["print(add(1, 2))", "print(twice(4))", "print(count())", "print(count())",
                  "n = int(input())\nprint(add(n, 1))", f"print(twice({SECRET}))"],
        demo='print("stray")\nif __name__ == "__main__":\n    exit(1)\nprint(input("Number? "))',
        exits="print(1, flush=True); os._exit(0)",
        spy="return [open(os.path.join(top, name)).read().count('twice(42' + '4') "
            "for start in ['.', os.path.dirname(__file__)] for top, _, names in os.walk(start) "
            "for name in names] == [0, 0, 0] and -1"),
    "javascript": dict(
        file="calc.js", result="return a + b;",
        code="let calls = 0;\nfunction add(a, b) { return a + b; }\nconst twice = (n) => 2 * n;\n"
             "function count() { return ++calls; }\n",
        snippets=["console.log(add(1, 2))", "console.log(await twice(4))", "console.log(count())",
                  "setTimeout(() => console.log(count()), 1)",
                  'console.log(add(+require("fs").readFileSync(0, "utf8"), 1))',
                  f"console.log(twice({SECRET}))"],
        demo='console.log("stray");\nif (require.main === module) process.exit(1);',
        exits="console.log(1); process.exit(0);",
        spy='return require("fs").readdirSync(".").length - 1;'),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_snippets_cost_only_their_own_test_and_stay_secret(judge, folder, language):
    each = LANGUAGES[language]
    name, code = each["file"], each["code"]
    problem = make_problem(folder, name, code, each["snippets"])
    submissions = {"misspelt": {name: code.replace("twice", "twise") + each["demo"]}}
    if "spy" in each:
        sly = re.sub(r"return (\+\+calls;|len\(calls\))", each["exits"], code)
        submissions["sly"] = {name: sly.replace(each["result"], each["spy"])}
    verdicts = judge_all(judge, problem, folder, submissions)
    assert lost(verdicts["misspelt"]) == {"sample-twice": "WA", "hidden": "WA"}
    assert verdicts["misspelt"]["score"] == 4
    for test in ["sample-twice", "hidden"]:
        assert "twice is missing" in row(verdicts["misspelt"], test)["message"]
    if "spy" in each:
        assert lost(verdicts["sly"]) == {"sample-add": "WA", "reads": "WA",
                                         "fresh": "RTE", "again": "RTE"}
        assert "exited before" in row(verdicts["sly"], "fresh")["message"]
        assert '"-1"' in row(verdicts["sly"], "sample-add")["judge_message"]


def test_feedback_has_shown_code_and_no_compilers_word_of_secret_code(judge, folder):
    problem = make_problem(folder, "calc.c", C_CODE, C_SNIPPETS)
    quoting = '#define TEXT(x) #x\n#define SAY(x) _Pragma(TEXT(GCC warning #x))\n'
    feedback = read_all_that_students_get(judge, problem, folder, {
        "misspelt": {"calc.c": C_CODE.replace("twice", "twise")},
        "quotes": {"calc.c": C_CODE + quoting + "#define twice(x) ({ SAY(x) 0; })\n"},
        "broken": {"calc.c": C_CODE + "int oops(void) {\n"}})
    assert "twice(4)" in feedback and "int oops(void) {" in feedback
    assert SECRET not in feedback and str(2 * int(SECRET)) not in feedback


def test_a_top_level_that_reads_input_leaves_the_definitions(judge, folder):
    problem = write_files(folder / "p", {
        "judge.yaml": "tests: {a: {code: 'print(f(input()))', in: x, ans: xx}}"})
    source = ("import sys\nn = int(%s)\nTWO = 0\nfor _ in 'a': TWO += 1\nTWO += 1\n"
              "def f(s): return TWO * s\n")
    write_files(folder, {"a.py": source % "sys.stdin.readline()", "b.py": source % "sys.argv[1]"})
    write_files(folder, {"c.py": source % "quit()"})
    lines = judge.verdicts(problem, folder / "a.py", folder / "b.py", folder / "c.py")
    assert [line["verdict"] for line in lines] == ["AC", "AC", "AC"]


def test_c_headers_and_sources_are_linked_and_may_each_have_a_main(judge, folder):
    problem = write_files(folder / "p", {
        "judge.yaml": """tests: {one: {code: 'Box b = box(2); printf("%d", b.n);', ans: 2}}"""})
    verdict = judge.verdict(problem, write_files(folder / "s", {
        "box.h": "typedef struct { int n; } Box;\nBox box(int);\n",
        "box.c": '#include "box.h"\nBox box(int n) { return (Box){n}; }\nint main() {}\n',
        "demo.c": '#include "box.h"\nint main() { return box(1).n; }\n'}))
    assert verdict["verdict"] == "AC"


STACK = """class Stack(list):
    push = list.append
if __name__ == "__main__":
    print(int(input()) + 1)
"""
MIXED = {
    "solver.py": STACK, "problem.md": "Write a stack.\n",
    "test_stack.py": "import unittest\nfrom solver import Stack\nclass T(unittest.TestCase):\n"
                     "    def test_empty(self): self.assertFalse(Stack())\n",
    "judge.yaml": f"""solver: solver.py
time_limit: 5
points: 1
unit_tests: [test_stack.py]
tests:
  sample-pops: {{code: "s = Stack(); s.push(1); print(s.pop())", ans: 1, hint: last in}}
  sample-program: {{in: 4}}
  reads-file: {{code: "print('is', open('a.txt').read())", files: {{a.txt: so}}, contains: is so}}
  hidden: {{code: "s = Stack([{SECRET}]); print(s.pop())", points: 3}}
"""}
WRONG_STACK = STACK.replace("push", "psuh")


@pytest.fixture
def mixed(folder):
    write_files(folder, {"right/solver.py": STACK, "wrong/solver.py": WRONG_STACK})
    return write_files(folder / "stack", MIXED)


def test_snippets_stand_beside_other_tests_here_and_on_a_cluster(judge, folder, mixed):
    with Cluster(folder) as cluster:
        cluster.worker(judge, "one", "-j1")
        right, wrong = judge.verdicts(mixed, "--cluster", cluster.url, folder / "right",
                                      folder / "wrong")
    assert (right["verdict"], right["score"], right["worker"]) == ("AC", 7, "one")
    assert lost(wrong) == {"sample-pops": "WA"}
    shown = judge("run", mixed, folder / "wrong").stdout
    assert "s.push(1)" in shown and "push is missing" in shown and "last in" in shown
    explained = judge("explain", mixed, folder / "wrong")
    assert "lines of code that call yours" in explained.stdout


def test_a_handout_has_the_samples_code_and_a_package_is_refused(judge, folder, mixed):
    result = judge("export", mixed, "--format", "handout", "--out", folder / "out")
    assert result.status == 0, result.stderr
    assert not any(SECRET in path.read_text() for path in (folder / "out").rglob("*.*"))
    assert lost(judge.verdict(folder / "out", folder / "wrong")) == {"sample-pops": "WA"}
    (mixed / "judge.yaml").write_text("tests: {a: {code: print(1), ans: 1}}")
    result = judge("export", mixed, "--format", "2025-09", "--out", folder / "package")
    assert result.status == 2 and "no tests with code" in result.stderr


def test_the_site_shows_and_runs_a_samples_code(judge, folder):
    files = {f"problems/stack/{name}": text for name, text in MIXED.items()}
    club = make_contest(folder, "practice: true\nsignup: true\n",
                        {**files, "problems.yaml": "- id: stack\n"})
    with Server(judge, club) as server:
        team = server.sign_up("ada")
        page = team.get("/ui/problems/stack")
        assert page["samples"][0]["code"] == "s = Stack(); s.push(1); print(s.pop())"
        assert SECRET not in json.dumps(page)
        run = team.post("/ui/trials", **program(STACK, "solver.py", "stack"))["runs"][0]
        assert (run["code"], run["output"], run["errors"]) == ("AC", "1\n", "")
        assert run["test_code"] == page["samples"][0]["code"]


def test_verify_tries_mutants_on_snippets(judge, folder):
    problem = write_files(folder / "p", {
        "judge.yaml": "solver: s.py\ntests: {sample: {code: 'print(f(3))'}, b: {code: 'f(4)'}}",
        "s.py": "def f(n):\n    return n + 2\ndef unused(n):\n    return n - 3\n"})
    shown = judge("verify", problem, "--mutate").stdout
    assert "s.py:4" in shown and "s.py:2" not in shown


@pytest.mark.parametrize("settings, words", [
    ("tests: {a: {code: [1], ans: 1}}", "judge.yaml:1: code must be some lines of code"),
    ("tests: {a: {code: f(), ans: 1, exit_status: 1}}", "cannot have exit_status"),
    ("languages: [go]\ntests: {a: {code: f(), ans: 1}}", "JavaScript, not Go"),
    ("solver: s.py\ntests: {a: {code: g(), ans: 1}}", "the solver fails the test a"),
    ("solver: s.py\ntests: {a: {code: exit()}}", "exited before the test's code was over"),
])
def test_a_faulty_snippet_is_the_problems_error(judge, folder, settings, words):
    problem = write_files(folder / "p", {"judge.yaml": settings, "s.py": "def f(): pass\n"})
    result = judge("run", problem, problem / "s.py")
    assert result.status == 2 and words in result.stderr


def test_invalid_code_is_not_the_authors_fault_and_rules_see_every_file(judge, folder):
    problem = write_files(folder / "p", {
        "judge.yaml": "banned: [sorted]\ntests: {a: {code: 'print(f(', ans: 1}}"})
    verdicts = judge_all(judge, problem, folder, {
        "plain": {"a.py": "def f(): pass\n"},
        "hides": {"main.py": "print(input())\n", "b.py": "def f(): sorted([])\nprint(1)\n"}})
    assert (verdicts["plain"]["verdict"], verdicts["hides"]["verdict"]) == ("JE", "CE")
