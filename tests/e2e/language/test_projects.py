"""Projects as editors leave them: which of their files are the program, and what it can open."""

import subprocess

import pytest

from classes import DOUBTFUL, GRADED, MOODLE, ONLY_SUM, Link, laid_out, new_course, zipped
from harness import write_files
from packages import cases, current

ISOLATIONS = ["namespaces", "landlock"]

PYTHON = "print(int(input()) + int(input()))\n"
C = ("#include <stdio.h>\n"
     'int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a+b); }\n')
CPP = "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }\n"
JS_SUM = 'console.log(fs.readFileSync(0, "utf8").split("\\n").reduce((a, b) => a + +b, 0));\n'
JS = 'const fs = require("fs");\n' + JS_SUM
ESM = 'import fs from "fs";\n' + JS_SUM
GUARDED = ("def add(a, b):\n    return a + b\n"
           'if __name__ == "__main__":\n    print(add(int(input()), int(input())))\n')


def java(name, body, top=""):
    return (f"{top}\n// Week 1\npublic class {name} {{\n"
            f"public static void main(String[] args) throws Exception {{\n{body}\n}}\n}}\n")


JAVA_SUM = "var s = new java.util.Scanner(System.in); System.out.println(s.nextInt()+s.nextInt());"
JAVA = java("Sum", JAVA_SUM)

# Of the shape that the editors' own have.
INTELLIJ = java("Main", 'System.out.printf("Hello and welcome!");\n'
                        'for (int i = 1; i <= 5; i++) { System.out.println("i = " + i); }')
NETBEANS = java("Lab1", "// to do", "package lab1;")
GRADLE = ('package org.example;\npublic class App { public String getGreeting() { return "Hello"; }'
          " public static void main(String[] a) { System.out.println(new App().getGreeting()); } }")
PYCHARM = ("def print_hi(name):\n    print(f'Hi, {name}')\n"
           "if __name__ == '__main__':\n    print_hi('PyCharm')\n")
UV = 'def main():\n    print("Hello from lab!")\nif __name__ == "__main__":\n    main()\n'
CLION = '#include <iostream>\nint main() { std::cout << "Hello, World!" << std::endl; return 0; }\n'
CODE_BLOCKS = '#include <stdio.h>\nint main() { printf("Hello world!\\n"); return 0; }\n'
STARTER = "a = int(input())\n# Your code here\nprint(0)\n"
JUNIT = ("import org.junit.jupiter.api.Test;\n"
         "class SumTest { @Test void adds() { Sum.main(new Fixture().words); } }\n")
ADD = "int add(int a, int b) { return a + b; }\n"
CALLS_ADD = "int add(int, int);\n" + C.replace("a+b", "add(a, b)")
SEEDED = "import random\nrandom.seed(1)\nclass Sum:\n    def __init__(self):\n        " + PYTHON
SCRATCH = "print(input() * 2)\n"


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def with_cr(text):
    return text.replace("\n", "\r")


# More files than a submission may have, and a link. The mark comes last, as it may in an archive.
PACKAGES = {f"lib/python3.11/pip/part{index}.py": "" for index in range(1010)}
VENV = {"lib/python3.11/pip/__main__.py": "print('pip')", **PACKAGES,
        "bin/python": Link("/usr/bin/python3"), "pyvenv.cfg": "home = /usr/bin\n"}

ACCEPTED = {
    "utf16.py": PYTHON.encode("utf-16"),
    "utf16.java": b"\xfe\xff" + JAVA.replace("\n", "\r\n").encode("utf-16-be"),
    "utf16-header": {"sum.c": '#include "all.h"\n'.encode("utf-16"), "all.h": C.encode("utf-16")},
    "cr.java": with_cr(JAVA),
    "cr.js": with_cr("// Week 1\n" + ESM),
    "cr-modules": {"z.py": with_cr("# Week 1\nimport a\nprint(a.SUM)\n"),
                   "a.py": "SUM = int(input()) + int(input())\n"},
    "import-in-comment.js": "/*\nimport the module first\n*/\n" + JS,
    "export-in-string.js": "const note = `\nexport it\n`;\n" + JS,
    "late-import.js": "// " + "long " * 2000 + "\n" + ESM,
    "sign-in-comment.C": "/* using namespace is for C++ */\nint class;\n" + C,
    "es-modules": {"a.js": 'import "./lib/b.js";\n', "lib/b.js": ESM},
    "es-modules-npm": {"a.js": 'import "./b.js";\n', "b.js": ESM, "package.json": '{"name": "a"}'},
    "es-and-commonjs": {"a.js": 'import "./b.js";\n', "b.js": JS},

    "venv": {"add.py": PYTHON, **under("env", VENV)},
    "venv.zip": zipped({"lab/add.py": PYTHON, **under("lab/my env", VENV)}),
    "inside-venv": {"venv/add.py": PYTHON, "venv/Lib/pip/__main__.py": "input()"},
    "project-is-venv": {"add.py": PYTHON, "pyvenv.cfg": "", "Scripts/main.py": "input()"},
    "conda": {"add.py": PYTHON, "envs/conda-meta/history": "", "envs/main.py": "input()"},
    "cache": {"add.py": PYTHON, "made/CACHEDIR.TAG": "", "made/main.py": "input()"},
    "cmake": {"sum.c": C, "cmake-build-debug/CMakeCache.txt": "", "cmake-build-debug/x.c": "?"},
    "cmake-in-source": {"sum.c": C, "CMakeLists.txt": "", "CMakeCache.txt": ""},
    "javadoc": {"sum.c": C, "allclasses-index.html": "", "script.js": "read()"},
    "tsc": {"sum.ts": JS, "sum.js": JS, "tsconfig.json": "{}", "dist/other.js": JS},

    "maven": {"pom.xml": "", "src/main/java/Sum.java": JAVA, "src/test/java/SumTest.java": JUNIT,
              "src/test/java/Fixture.java": "class Fixture { org.mockito.Mock words; }",
              "src/main/java/module-info.java": "module lab { requires junit; }",
              "target/generated-sources/Made.java": "?"},
    "junit-beside": {"Sum.java": JAVA, "Checks.java": JUNIT},
    "unittest": {"add.py": GUARDED, "checks.py": "import unittest, add\nunittest.main()\n"},
    "plain-test": {"add.py": GUARDED, "test.py": "from add import add\nprint(add(1, 2))\n"},
    "googletest": {"sum.cpp": CPP, "checks.cpp": "#include <gtest/gtest.h>\nTEST(a, b) {}\n"},
    "c-tests": {"src/sum.c": C, "tests/run.c": "int main(void) { getchar(); }", "tests/x.c": "?"},
    "jest": {"sum.js": JS, "sum.test.js": 'test("adds", () => <a/>);', "jest.config.js": "f()"},
    "test-script": {"sum.c": C, "run_tests.py": "import subprocess\nsubprocess.run(['./sum'])\n"},
    "named-like-a-test": {"test_scores.py": PYTHON, "main.py": PYCHARM},
    "tester-is-the-program": {"SumTest.java": java("SumTest", JAVA_SUM + "new Account();"),
                              "Account.java": "class Account {}"},
    "library-with-a-trial": {
        "sum.c": C.replace("a+b", "add(a, b)").replace("int main", "int add(int, int);\nint main"),
        "add.c": "int add(int a, int b) { return a + b; }\n#ifdef TRY\nint main() {}\n#endif\n"},
    "included-source": {"sum.c": '#include "add.c"\n' + C.replace("a+b", "add(a, b)"),
                        "add.c": "int add(int a, int b) { return a + b; }\n"},
    "included-if-asked": {"sum.c": '#ifdef ONE_FILE\n#include "add.c"\n#endif\n' + CALLS_ADD,
                          "add.c": ADD},
    "included-unless-asked": {"sum.c": '#ifndef APART\n#include "add.c"\n#endif\n' + CALLS_ADD,
                              "add.c": ADD},
    "included-in-both-ways": {
        "sum.c": '#include "all.h"\n#if defined(ONE_FILE)\n#include "add.c"\n#endif\n' + CALLS_ADD,
        "all.h": '#ifndef ALL_H\n#define ALL_H\n#include "more.c"\n#endif\n',
        "add.c": ADD, "more.c": "int more;\n"},

    "main-only-assigns": {"main.py": "from calc import Sum\napp = Sum()\n", "calc.py": SEEDED},
    "script-only-assigns": {"run.py": "import calc\nall = [calc.Sum()]\n", "calc.py": SEEDED},
    "index-only-assigns": {
        "index.js": 'const Sum = require("./calc");\nconst app = new Sum();\n',
        "calc.js": 'const fs = require("fs");\nMath.random();\n'
                   "module.exports = class { constructor() {" + JS_SUM + "} };"},
    "unused-library": {"add.py": GUARDED, "more.py": "import add\nTWO = 2\n"},
    "test-that-launches": {"add.py": PYTHON, "testing.py": "import subprocess\n"
                           "assert subprocess.run(['./add.py'], input=b'1 2')\n"},

    "intellij": {"src/Main.java": INTELLIJ, "src/Sum.java": JAVA, "out/production/Old.java": "?"},
    "netbeans-and-gradle": {"src/lab1/Lab1.java": NETBEANS, "src/org/example/App.java": GRADLE,
                            "src/Sum.java": JAVA},
    "pycharm": {"main.py": PYCHARM, "sum.py": PYTHON},
    "uv": {"main.py": UV, "src/lab/sum.py": PYTHON, "src/lab/__init__.py": ""},
    "comments-only": {"main.py": "# Write your code here\n", "sum.py": PYTHON},
    "other-words": {"main.py": 'print("Bonjour")\n', "sum.py": 'print(f"{int(input()) + 22}")\n'},
    "clion": {"main.cpp": CLION, "sum.cpp": CPP},
    "code-blocks": {"main.c": CODE_BLOCKS, "sum.c": C},
    "other-language": {"main.cpp": CLION, "sum.c": C},
    "replit": {"index.js": 'console.log("Hello, world!")\n', "sum.js": JS},
    "starter": {"lab.py": "# By Ann\r\n" + STARTER, "sum.py": PYTHON},
    "main-with-helper": {"main.py": "import work\nwork.go()\n", "other.py": "print(input())",
                         "work.py": "def go():\n    " + PYTHON},
    "loaded-by-name": {"sum.py": "print(__import__('pl' + 'us').add(int(input()), int(input())))",
                       "main.py": PYCHARM, "plus.py": "def add(a, b):\n    return a + b\n"},
}

UNCLEAR = {
    "two-scripts": {"main.py": PYCHARM, "a.py": PYTHON, "b.py": PYTHON},
    "abandoned-template": {"Main.java": "import java.util.Scanner;\n" + INTELLIJ, "Sum.java": JAVA},
    "asserts": {"testing_sum.py": "assert True\n" + PYTHON, "scratch.py": SCRATCH},
    "test-scores": {"test_scores.py": PYTHON, "scratch.py": SCRATCH},
    "asserts-in-java": {"SumTest.java": java("SumTest", "assert true;" + JAVA_SUM),
                        "Scratch.java": java("Scratch", "System.in.read();")},
    "abandoned-beside-solution": {"Main.java": "import java.util.Scanner;\n" + INTELLIJ,
                                  "Solution.java": java("Solution", JAVA_SUM)},
    "two-mains": {"main.c": C, "sum.c": C},
    "two-classes": {"Add.java": java("Add", JAVA_SUM), "Sum.java": JAVA},
    "two-projects": {"old/main.py": PYTHON, "newer/main.py": PYTHON},
    "trial-or-program": {"add.py": GUARDED, "demo.py": "import add\nprint(add.add(1, 2))\n"},
}


def write_submissions(folder, submissions):
    for name, content in submissions.items():
        files = under(name, content) if isinstance(content, dict) else {name: content}
        write_files(folder, files)
        for path, target in files.items():
            if isinstance(target, Link):
                (folder / path).unlink()
                (folder / path).symlink_to(target)


def judge_all(judge, folder, isolation, problem, submissions):
    """Each submission's line of JSON, by its name."""
    write_files(folder / "problem", problem)
    write_submissions(folder, submissions)
    lines = judge.verdicts("problem", "--isolation", isolation, "--time-limit", 20, *submissions,
                           cwd=folder)
    return dict(zip(submissions, lines))


def verdicts_of(*arguments):
    return {name: line.get("verdict") or line["message"]
            for name, line in judge_all(*arguments).items()}


def expect_accepted(judge, folder, isolation, problem, submissions):
    lines = judge_all(judge, folder, isolation, problem, submissions)
    assert {name: line for name, line in lines.items() if line.get("verdict") != "AC"} == {}


@pytest.fixture(scope="module", params=ISOLATIONS)
def isolation(request):
    return request.param


@pytest.fixture(scope="module")
def lines(judge, temp_root, isolation):
    problem = {"1.in": "20\n22\n", "1.ans": "42\n", "starter/lab.py": STARTER}
    return judge_all(judge, temp_root / f"projects-{isolation}", isolation, problem,
                     {**ACCEPTED, **UNCLEAR})


@pytest.mark.parametrize("name", ACCEPTED)
def test_the_program_is_found_and_judged(lines, name):
    assert lines[name].get("verdict") == "AC", lines[name]


@pytest.mark.parametrize("name", UNCLEAR)
def test_a_project_whose_program_cannot_be_told_is_refused(lines, name):
    assert lines[name]["type"] == "error" and "not clear whether" in lines[name]["message"]


def test_without_input_a_greeting_may_be_the_program(judge, folder, isolation):
    found = verdicts_of(judge, folder, isolation, {"1.in": "\n", "1.ans": "Hello\n"}, {
        "greets": {"main.py": 'print("Hello")', "sum.py": PYTHON},
        "solution": {"main.py": 'print("Hello")', "solution.py": "print(1)"},
        "index": {"index.js": 'console.log("Hello")', "other.js": "console.log(1)"},
        "empty-main": {"main.py": "def main():\n    pass\nmain()\n", "hi.py": 'print("Hello")'},
        "own-main": {"main.py": 'print("Hel" + "lo")', "sum.py": PYTHON}})
    assert "not clear whether main.py or sum.py" in found.pop("greets")
    assert "not clear whether main.py or solution.py" in found.pop("solution")
    assert "not clear whether index.js or other.js" in found.pop("index")
    assert set(found.values()) == {"AC"}


def test_a_greeting_that_reads_is_no_template(judge, folder, isolation):
    other = "print(len(input()))"
    expect_accepted(judge, folder, isolation, {"1.in": "Ann\n", "1.ans": "Hello Ann\n"}, {
        "plain": {"main.py": 'print("Hello", input())', "solution.py": other},
        "formatted": {"main.py": 'print(f"Hello {input()}")', "solution.py": other},
        "java": {"Main.java": java("Main", 'System.out.println("Hello " + '
                                   "new Scanner(System.in).next());", "import java.util.Scanner;"),
                 "Solution.java": java("Solution", JAVA_SUM)}})


def test_the_starter_s_text_is_part_of_the_problem(judge, folder):
    write_files(folder, {"p/1.in": "20\n22\n", "p/1.ans": "42\n",
                         "s/main.py": STARTER, "s/add.py": PYTHON})
    lines = []
    for starter in [STARTER, SCRATCH]:
        write_files(folder, {"p/starter/main.py": starter})
        lines.append(judge.verdict(folder / "p", folder / "s"))
    assert [line["verdict"] for line in lines] == ["AC", "WA"]
    assert lines[0]["problem_hash"] != lines[1]["problem_hash"]


def test_an_example_s_entrypoint_is_never_passed_over(judge, folder):
    package = write_files(folder / "double", {
        **current(), **cases("secret", 1),
        "submissions/submissions.yaml": "accepted/two: {entrypoint: b.py}\n",
        "submissions/accepted/two/a.py": SCRATCH, "submissions/accepted/two/b.py": "print(2)\n"})
    lines = judge("verify", "--json", package).lines
    assert [line["verdict"] for line in lines if line["type"] == "verdict"] == ["AC"]


def test_the_problem_s_languages_decide_among_several(judge, folder, isolation):
    problem = {"judge.yaml": "languages: [c]\n", "1.in": "20\n22\n", "1.ans": "42\n"}
    expect_accepted(judge, folder, isolation, problem, {"both": {"sum.c": C, "main.py": "input()"}})


def test_a_class_is_graded_by_its_programs(judge, folder, isolation):
    right = "print(sum(map(int, input().split())))\n"
    small_venv = {name: content for name, content in VENV.items() if name not in PACKAGES}
    course = new_course(judge, folder, ONLY_SUM).receive(laid_out(MOODLE, {
        "101": {"add.py": right, **under("env", small_venv)},
        "102": {"main.py": PYCHARM, "add.py": right},
        "103": {"main.c": CODE_BLOCKS, "add.c": C},
        "104": {"main.py": PYCHARM, "a.py": right, "b.py": right},
        "105": {"add.py": right, "env/bin/python": Link("/usr/bin/python3")}}))
    course.grade("--isolation", isolation, status=1)
    assert course.marks() == {**dict.fromkeys(["101", "102", "103"], ("10", GRADED)),
                              **dict.fromkeys(["104", "105"], ("", DOUBTFUL))}


def test_a_real_virtual_environment_is_skipped(judge, folder, sum_problem):
    write_files(folder, {"lab/add.py": "print(sum(map(int, input().split())))\n"})
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", folder / "lab/env"],
                   check=True)
    assert judge.verdict(sum_problem, folder / "lab")["verdict"] == "AC"


def test_tests_with_cr_alone_are_the_clean_files(judge, folder, isolation):
    problem = {"1.in": "20\r22\r", "1.ans": "20\r22\r", "2.in": "1\r2", "2.ans": "1\n2\n",
               "3.in": "3\r4\r".encode("utf-16"), "3.ans": "\ufeff3\r4"}
    expect_accepted(judge, folder, isolation, problem, {
        "lines.py": "print(int(input()))\nprint(int(input()))\n",
        "lines.js": 'require("fs").readFileSync(0, "utf8").trim().split("\\n")'
                    ".forEach(line => console.log(+line))"})


BESIDE = ('from pathlib import Path\nfile = Path(__file__).parent / "data.txt"\n'
          'print(file.read_text() if file.exists() else "none")\n')
RESOURCE = 'System.out.print(new String(Show.class.getResourceAsStream("%s").readAllBytes()));'


def test_a_test_s_file_is_beside_the_program_and_replaces_stale_copies(judge, folder, isolation):
    problem = {"judge.yaml": "tests:\n  a: {files: {data.txt: one}, ans: one}\n"
                             "  b: {files: {data.txt: two, main.py: x, a.out: x}, ans: two}\n"}
    expect_accepted(judge, folder, isolation, problem, {
        "lone.py": BESIDE,
        "stale": {"show.py": BESIDE, "data.txt": "stale"},
        "modules": {"main.py": "import lib.show", "lib/show.py": BESIDE, "lib/data.txt": "stale"},
        "in-src": {"src/show.py": BESIDE, "README.md": ""},
        "own-folder": {"show.py": "print(open('files/data.txt').read())", "files/data.txt": "old"},
        "dirname.js": 'console.log(require("fs").readFileSync(__dirname + "/data.txt", "utf8"))',
        "packaged.java": java("Show", RESOURCE % "data.txt", "package lab;"),
        "resources": {"src/main/java/Show.java": java("Show", RESOURCE % "/data.txt"),
                      "src/main/resources/data.txt": "stale"},
        "native.c": '#include <stdio.h>\nint main(void) { char b[9];'
                    ' puts(fgets(b, 9, fopen("data.txt", "r"))); }'})


def test_a_script_may_write_its_files_beside_itself(judge, folder, isolation):
    problem = {"judge.yaml": "tests:\n  a: {files: {data.txt: one}, ans: ''}\n  a2: {ans: ''}\n",
               "a.ans.files/copy.txt": "one", "a2.ans.files/copy.txt": "none"}
    writes = BESIDE.replace("print(", 'file.with_name("copy.txt").write_text(')
    expect_accepted(judge, folder, isolation, problem, {
        "beside.py": writes,
        "working-folder.py": writes.replace("Path(__file__).parent", "Path()"),
        "beside.js": 'const fs = require("fs"), data = __dirname + "/data.txt";\n'
                     'fs.writeFileSync(__dirname + "/copy.txt",'
                     ' fs.existsSync(data) ? fs.readFileSync(data) : "none");'})


def test_a_later_test_does_not_see_the_file(judge, folder, isolation):
    write_files(folder, {"show.py": BESIDE, "problem/judge.yaml": """tests:
  a: {files: {data.txt: secret}, ans: secret}
  b: {ans: none}
  c: {files: {data.txt: again}, ans: again}
  d: {files: {other.txt: x}, ans: none}
"""})
    line = judge.verdict("problem", "show.py", "--isolation", isolation, "--jobs", 1, cwd=folder)
    assert [test["verdict"] for test in line["tests"]] == ["AC"] * 4


def test_a_java_project_finds_its_own_resources(judge, folder, isolation):
    expect_accepted(judge, folder, isolation, {"1.in": "", "1.ans": "mine\n"}, {
        "maven": {"pom.xml": "", "src/main/java/Show.java": java("Show", RESOURCE % "/own.txt"),
                  "src/main/resources/own.txt": "mine"}})


HELPER = "package course;\npublic class Given { public static int answer() { return %d; } }\n"
USES_HELPER = java("Hw", "System.out.println(course.Given.answer());")


@pytest.mark.parametrize("more", [{}, {"include/c/given.h": ""}])
def test_a_package_directly_under_include_is_used(judge, folder, isolation, more):
    problem = {"1.in": "", "1.ans": "42\n", "include/course/Given.java": HELPER % 42,
               "include/given/numbers.py": "ANSWER = 42\n", **more}
    imports = "from given import numbers\nprint(numbers.ANSWER)\n"
    expect_accepted(judge, folder, isolation, problem, {
        "Hw.java": USES_HELPER, "hw.py": imports, "in-src": {"src/hw.py": imports, "notes.txt": ""},
        "own-copy": {"src/Hw.java": USES_HELPER, "src/course/Given.java": HELPER % 0, "a.md": ""}})


def test_a_driver_is_not_confused_by_a_template_or_tests(judge, folder, isolation):
    problem = {"1.in": "", "1.ans": "42\n", "starter/words.py": "",
               "include/check.py": "import words\nprint(words.WORD)\n"}
    expect_accepted(judge, folder, isolation, problem, {
        "template": {"mine.py": "WORD = 42", "main.py": PYCHARM, "test_mine.py": "import mine"},
        "own-main": {"words.py": "WORD = 42", "main.py": "import words\nprint(input())"}})


@pytest.mark.parametrize("entry", ["Hw", "lab.Hw"])
def test_an_entrypoint_may_name_a_class_or_a_module(judge, folder, isolation, entry):
    problem = {"judge.yaml": f"entrypoint: {entry}\n", "1.in": "20\n22\n", "1.ans": "42\n"}
    found = verdicts_of(judge, folder, isolation, problem, {
        "class": {"Hw.java": java("Hw", JAVA_SUM, "package lab;"),
                  "Main.java": java("Main", "System.in.read();")},
        "module": {"lab/Hw.py": PYTHON, "main.py": "print(input())"},
        "absent": {"Sum.java": JAVA, "Main.java": INTELLIJ}})
    assert f'the entrypoint "{entry}" names no Java source' in found.pop("absent")
    assert set(found.values()) == {"AC"}


def test_a_mistyped_entrypoint_does_not_let_the_student_s_file_run(judge, folder, isolation):
    problem = {"judge.yaml": "entrypoint: chek.py\n", "1.in": "", "1.ans": "42\n",
               "include/check.py": "print(0)"}
    found = verdicts_of(judge, folder, isolation, problem, {"mine.py": "print(42)"})
    assert 'the entrypoint "chek.py" names no' in found["mine.py"]


def test_a_makefile_finds_the_folders_that_an_archive_lost(judge, folder, isolation):
    problem = {"judge.yaml": "make: bin/sum\n", "1.in": "20\n22\n", "1.ans": "42\n"}
    rules = "bin/sum: obj/sum.o\n\tcc $< -o $@\nobj/sum.o: sum.c %s\n\tcc -c sum.c -o $@\n"
    expect_accepted(judge, folder, isolation, problem, {
        "empty": {"Makefile": rules % "", "sum.c": C.encode("utf-16")},
        "built-on-a-mac": {"Makefile": rules % "| obj" + "obj:\n\tmkdir obj\n-include obj/sum.d\n",
                           "sum.c": C, "obj/sum.o": b"\xcf\xfa\xed\xfe",
                           "obj/sum.d": "obj/sum.o: /Library/stdio.h\n"}})
