"""A GitHub Classroom repository, loaded as it stands."""

import csv
import json
import shutil

import pytest

from harness import write_files
from suites import judge_all, lost, results, row

CONFIG = ".github/classroom/autograding.json"
WORKFLOW = ".github/workflows/classroom.yml"


def config(*entries):
    return {CONFIG: json.dumps({"tests": entries}, indent=2)}


def entry(name, run, points=1, **more):
    return {"name": name, "setup": "", "run": run, "input": "", "output": "",
            "comparison": "included", "timeout": 10, "points": points, **more}


def groups(verdict):
    return {group["name"]: group["score"] for group in verdict["groups"]}


ECHO = ("import sys\nprint('on stderr', file=sys.stderr)\n"
        "sys.stdout.buffer.write(sys.stdin.buffer.read())\nsys.exit(len(sys.argv) > 1)\n")

# What is printed, the comparison, the entry's output, and whether GitHub's runner passes it.
COMPARISONS = [
    ("\n a\r\nb\u00a0\n", "exact", "a\nb\r\n", True),
    ("a \nb", "exact", "a\nb", False),
    ("a\nb", "exact", "a", False),
    ("A", "exact", "a", False),
    ("a", "exact", "", False),
    ("a", "included", "", True),
    ("invalid \U0001f600", "included", " valid \U0001f600\n", True),
    ("a  b", "included", "a b", False),
    ("a", "included", "on stderr", False),
    ("\na\nb\n", "regex", "^a\\nb$", True),
    ("a\nb", "regex", "^b", False),
    ("a\rb", "regex", "a.b", False),
    ("é-\nZ{,2}", "regex", "^\\u00e9[\\w-.][^]\\Z{,2}$", True),
    ("a\u00a0b", "regex", "a\\sb", True),
]


def test_output_is_compared_as_on_github(judge, folder):
    entries = [entry(f"case */{printed}", "python3 echo.py", 2, input=printed, output=output,
                     comparison=comparison) for printed, comparison, output, _ in COMPARISONS]
    entries.append(entry("exits with 1", "python3 echo.py 'an argument'", None))
    problem = write_files(folder / "echo", {**config(*entries), "echo.py": ECHO})
    verdict = judge.verdict(problem, problem)
    passes = [case[3] for case in COMPARISONS]
    assert [code == "AC" for code in results(verdict).values()] == [*passes, False]
    assert (verdict["score"], verdict["max_score"]) == (2 * sum(passes), 2 * len(passes))
    assert row(verdict, "2")["judge_message"] == 'line 1: expected "a", got "a "'
    assert row(verdict, "3")["judge_message"] == 'line 2: expected the end of the output, got "b"'


def test_prompts_and_input_are_left_as_they_are(judge, folder):
    asks = "print(repr(input('Name: ')))\n"
    problem = write_files(folder / "ask", {
        **config(entry("prompt", "python main.py", input="Al\r\n", output="Name: 'Al\\r'",
                       comparison="exact"),
                 entry("bare", "python main.py", input="Al", output="'Al'", comparison="exact"),
                 entry("file", "python main.py < names/1.txt", output="'Bo'")),
        "names/1.txt": "Bo\n", "main.py": "", "solution/main.py": "print('Bo')\n",
        "include/main.py": "print('Bo')\n", "starter/notes.txt": "",
        "judge.yaml": "tests:\n  '2': {hint: No prompt}\n"})
    clone = shutil.copytree(problem, folder / "clone")
    write_files(clone, {"main.py": asks, "names/1.txt": "Cy\n", "draft.py": "def (\n",
                        **config(entry("free", "true", 100))})
    verdict = judge.verdict(shutil.make_archive(problem, "zip", problem), clone)
    assert results(verdict) == {"1": "AC", "2": "WA", "3": "AC"}
    assert (verdict["score"], verdict["max_score"]) == (2, 3)


def test_c_is_built_by_the_teachers_command(judge, folder):
    problem = write_files(folder / "sum", {
        **config(entry("first", "./sum 2", setup="gcc -DBASE=40 -Iinclude src/sum.c -o sum",
                       output="42"), entry("second", "./sum 3", output="44")),
        "include/sum.h": "#define STEP 0\n", "src/sum.c": "", "src/other.c": "int main() {}\n"})
    clone = shutil.copytree(problem, folder / "clone")
    write_files(clone, {"include/sum.h": "#define STEP 1\n",
                        "src/sum.c": '#include "sum.h"\n#include <stdio.h>\n'
                                     'int main(int n, char **a)\n'
                                     '{ printf("%d", BASE + STEP * (*a[1] - 48)); }\n'})
    assert results(judge.verdict(problem, clone)) == {"1": "AC", "2": "WA"}


STACK = "def push():\n    return 1\n\n\ndef pop():\n    return 2\n"
PYTHON = {
    **config(
        entry("Push", "pytest -q tests/test_stack.py::test_push", 1,
              setup="sudo -H pip3 install pytest"),
        entry("Pop", "python3 -m pytest tests -k 'POP and not (twice or push)'", 2),
        entry("Stack", "pytest tests/test_stack.py", 4),
        entry("Size", "python3 -m unittest tests.test_size.Size.test_size", 8),
        entry("Size", "python3 -m unittest discover -s tests -p '*_size.py'", 16)),
    "README.md": "# A stack\n", "stack.py": "", "size.py": "", "tests/__init__.py": "",
    "tests/test_stack.py": "import pytest\nimport stack\n\n\n"
                           "def test_push():\n    assert stack.push() == 1\n\n\n"
                           "def test_push_again():\n    assert stack.push() == 1\n\n\n"
                           "class TestPop:\n"
                           "    def test_once(self):\n        assert stack.pop() > 0\n\n"
                           "    def test_twice(self):\n        assert stack.pop() == 2\n\n\n"
                           "@pytest.mark.skip\ndef test_later():\n    assert False\n",
    "tests/test_size.py": "import unittest\nimport size\n\n\nclass Size(unittest.TestCase):\n"
                          "    def test_size(self):\n        self.assertEqual(size.SIZE, 3)\n",
}
CLONES = {
    "right": {**PYTHON, "stack.py": STACK, "size.py": "SIZE = 3\n"},
    "cheat": {**PYTHON, "stack.py": STACK.replace("2", "5"), "size.py": "SIZE = 3\n",
              "tests/test_stack.py": "def test_push():\n    pass\n",
              **config(entry("All", "true", 31))},
    "slip": {**PYTHON, "stack.py": STACK, "size.py": "SIZE = (\n"},
}


@pytest.fixture(scope="module")
def stack(temp_root):
    return write_files(temp_root / "classroom-stack" / "stack", PYTHON)


def test_each_entry_of_unit_tests_is_all_or_nothing(judge, stack, folder):
    verdicts = judge_all(judge, stack, folder, CLONES)
    assert groups(verdicts["cheat"]) == {"Push": 1, "Pop": 2, "Stack": 0, "Size": 8, "Size (2)": 16}
    assert lost(verdicts["cheat"]) == {"test_twice": "WA"}
    assert "test_push (Stack)" in results(verdicts["right"])
    assert {name: (each["score"], each["max_score"]) for name, each in verdicts.items()} == {
        "right": (31, 31), "cheat": (27, 31), "slip": (7, 31)}


def test_the_gradebook_and_gradescope_add_up(judge, stack, folder):
    clone = write_files(folder / "class" / "cheat", CLONES["cheat"])
    assert judge("grade", stack, folder / "class", "--out", folder / "marks").status == 0
    with open(folder / "marks" / "grades.csv", encoding="utf-8-sig") as sheet:
        assert [line["score"] for line in csv.DictReader(sheet)] == ["27"]
    report = json.loads(judge("gradescope", stack, clone).stdout)
    assert report["score"] == sum(test.get("score", 0) for test in report["tests"]) == 27
    assert sum(test.get("max_score", 0) for test in report["tests"]) == 31


def test_npm_test_is_followed_to_node(judge, folder):
    problem = write_files(folder / "node", {
        **config(entry("One", "npm test -- --test-name-pattern=^one$", 1, setup="npm ci"),
                 entry("All", "npm test", 2)),
        "package.json": '{"scripts": {"test": "node --test"}}', "count.js": "exports.n = 1;\n",
        "test/count.js": 'const test = require("node:test"), assert = require("assert");\n'
                         'const {n} = require("../count");\n'
                         'test("one", () => assert.equal(n, 1));\n'
                         'test("one more", () => assert.equal(n, 2));\n'})
    assert groups(judge.verdict(problem, problem)) == {"One": 1, "All": 0}


def test_gradle_and_maven_select_junit_tests(judge, folder):
    commands = {"mvn test": 0, "mvn -q test -Dtest=SumTest#right": 1, "mvn test -Dtest=Sum*": 0,
                "gradle test --tests SumTest.right": 1, "./gradlew test --tests a.SumTest": 0,
                "gradle test --tests '*.ri*'": 1}
    problem = write_files(folder / "java", {
        **config(*(entry(command, command) for command in commands)), "pom.xml": "",
        "src/main/java/a/Sum.java": "package a; class Sum { static int n = 1; }",
        "src/test/java/a/SumTest.java":
            "package a; import org.junit.*; public class SumTest {\n"
            "@Test public void right() { Assert.assertEquals(1, Sum.n); }\n"
            "@Test public void wrong() { Assert.assertEquals(2, Sum.n); } }\n"})
    assert groups(judge.verdict(problem, problem)) == commands


STEPS = """jobs:
  grade:
    steps:
    - uses: actions/checkout@v4
    - id: sum
      uses: classroom-resources/autograding-io-grader@v1
      with: {test-name: Sum, command: python3 echo.py, input: " 42 ", expected-output: 4,
             comparison-method: contains, max-score: 5}
    - id: exit
      uses: classroom-resources/autograding-command-grader@v1
      with: {test-name: Exit, command: python3 echo.py fails, max-score: 2, timeout: 1}
    - uses: classroom-resources/autograding-grading-reporter@v1
      with: {runners: "sum,exit"}
"""


def test_the_newer_workflow_is_read_first(judge, folder):
    problem = write_files(folder / "echo", {WORKFLOW: STEPS, "echo.py": ECHO,
                                            **config(entry("stale", "true"))})
    verdict = judge.verdict(problem, problem)
    assert (verdict["score"], verdict["max_score"]) == (5, 7)
    write_files(problem, {WORKFLOW: "env: {PYTHONPATH: src}\n" + STEPS})
    assert "classroom.yml:1: cannot honour env" in judge("run", problem, problem).stderr


@pytest.mark.parametrize("marker", [CONFIG, ".meta/config.json"])
@pytest.mark.parametrize("own", [{"judge.yaml": "tests: {own: {in: 1, ans: 1}}\n"},
                                 {"judge.yaml": "", "own.in": "1\n", "own.ans": "1\n"}])
def test_a_folder_with_tests_of_its_own_stays_plain(judge, folder, marker, own):
    problem = write_files(folder / "echo", {marker: "{}", "echo.py": ECHO, **own})
    result = judge("run", problem, problem / "echo.py", "--json")
    assert results(result.lines[-1]) == {"own": "AC"}
    assert f"{marker}: is not read" in result.stderr


def test_files_of_tests_need_a_choice(judge, folder):
    problem = write_files(folder / "echo", {**config(entry("a", "python3 echo.py < 1.in", 3)),
                                            "echo.py": ECHO, "1.in": "1\n", "1.ans": "2\n"})
    assert "has both files of tests and a" in judge("run", problem, problem).stderr
    write_files(problem, {"judge.yaml": "testdata: converted-tests\n"})
    assert judge.verdict(problem, problem / "echo.py")["score"] == 3


def refusal(command, cause, **more):
    return config(entry("Odd", command, **more)), ['the test "Odd"', command, cause]


@pytest.mark.parametrize("files, words", [
    refusal("bash test.sh", "neither the program nor a framework"),
    refusal("./test.sh", "no scripts"),
    refusal("dotnet test", "neither the program nor a framework"),
    refusal("echo 1 | python3 a.py", "no pipes"),
    refusal("cd a && pytest", "may only install or compile"),
    refusal("javac A.java", "only builds"),
    refusal("npm test", "makes it `jest`"),
    refusal("pytest -m slow", "what -m would change"),
    refusal("pytest a.py", "students' work as well"),
    refusal("pytest", "what a framework prints", output="2 passed"),
    refusal("mvn test", "imports org.mockito"),
    (config(entry("A", "python3 a.py"), entry("B", "python3 b.py")), ['"B"', "one program"]),
    (config(entry("A", "pytest", setup="rm a.py")), ['"A"', "rm a.py"]),
    (config(entry("A", "pytest -k absent")), [CONFIG, '"A" selects none']),
    (config(entry("A", "pytest", "5")), ["points must be a number"]),
    (config(entry("A", "python3 a.py", output="(?i)a", comparison="regex")), ["JavaScript"]),
    ({CONFIG: '{"tests": [\n,]}'}, [f"{CONFIG}:2: this is not JSON"]),
    ({WORKFLOW: STEPS.replace("command-grader", "python-grader")}, [":9:", "python-grader"]),
    ({WORKFLOW: STEPS.replace("sum,exit", "sum")}, [":9:", "GitHub does not count it"]),
])
def test_what_cannot_be_honoured_is_named(judge, folder, files, words):
    problem = write_files(folder / "odd", {
        "a.py": "def test_own():\n    pass\n", "test_a.py": "import a\n\ndef test_a():\n    pass\n",
        "package.json": '{"scripts": {"test": "jest"}}',
        "src/test/java/ATest.java": "import org.mockito.Mock;\n", **files})
    result = judge("run", problem, problem / "a.py")
    assert result.status == 2 and all(word in result.stderr for word in words), result.stderr
