"""`libraries` in judge.yaml, and jars in include/."""

import io
import json
import shutil
import subprocess
import zipfile
from dataclasses import replace

import pytest

from harness import write_files

SQUARES = "tests: {sample: {in: 12, ans: 144}}\n"
USES_MODULES = "import reading, tools.maths\nprint(tools.maths.square(reading.number()))\n"
MODULES = {
    "lib/reading.py": "def number():\n    return int(input())\n",
    "tools/__init__.py": "",
    "tools/maths.py": "def square(n):\n    return n * n\n",
}
OWN_READING = "def number():\n    return 0\n"
JAVA_CLASS = "public class %s { public static int of(int n) { return %s; } }\n"
USES_JARS = """public class Main { public static void main(String[] a) {
    System.out.println(Same.of(Square.of(new java.util.Scanner(System.in).nextInt()))); } }
"""


def make_jar(path, name):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as jar:
        jar.write(path / f"{name}.class", f"{name}.class")
    return packed.getvalue()


def test_the_teachers_modules_are_imported(judge, folder):
    problem = write_files(folder / "p", {
        **MODULES, "solver.py": USES_MODULES + "open('left', 'w').write('1')\n",
        "judge.yaml": "libraries: [lib, tools]\nsolver: solver.py\n"
                      "tests: {plain: {in: 3}, writes: {in: 4, output_files: [left]}}\n"})
    source = USES_MODULES + "open('left', 'w').write('1')\n"
    write_files(folder, {
        "named/reading.py": source,
        "copies/a.py": source, "copies/reading.py": OWN_READING, "copies/tools/__init__.py": "",
        "inner/src/main.py": source, "inner/src/reading.py": OWN_READING, "inner/notes.txt": ""})
    lines = judge.verdicts(problem, folder / "named/reading.py", folder / "copies",
                           folder / "inner")
    assert [line["verdict"] for line in lines] == ["AC"] * 3


@pytest.mark.parametrize("tests", ["tests: {a: {code: print(work()), ans: 1}}",
                                   "unit_tests: [test_work.py]"])
def test_a_students_copy_is_neither_run_by_tests_nor_held_to_the_rules(judge, folder, tests):
    course = "def one():\n    return sorted([1])[0]\n"
    write_files(folder, {
        "p/judge.yaml": f"libraries: [lib]\nbanned: [sorted]\nsolver: solution\n{tests}\n",
        "p/lib/course.py": course,
        "p/test_work.py": "import unittest, work\nclass T(unittest.TestCase):\n"
                          "    def test_one(self): self.assertEqual(work.work(), 1)\n",
        **dict.fromkeys(["p/solution/work.py", "own/work.py"], "from course import one as work\n"),
        "own/course.py": course.replace("1", "2"),
        "own/libraries/course.py": course.replace("\n", "\r\n")})
    verdict = judge.verdict(folder / "p", folder / "own")
    assert verdict["verdict"] == "AC", verdict["message"]


def test_the_teachers_jars_come_first(judge, folder):
    if not shutil.which("javac"):
        pytest.skip("needs default-jdk-headless")
    built = write_files(folder / "built", {"Square.java": JAVA_CLASS % ("Square", "n * n"),
                                           "Same.java": JAVA_CLASS % ("Same", "n")})
    subprocess.run(["javac", "Square.java", "Same.java"], cwd=built, check=True)
    problem = write_files(folder / "p", {
        "judge.yaml": "libraries: [lib/square.jar]\n" + SQUARES,
        "lib/square.jar": make_jar(built, "Square"), "include/same.jar": make_jar(built, "Same")})
    own = write_files(folder / "own", {"Main.java": USES_JARS, "same.jar": "PK",
                                       "Square.java": JAVA_CLASS % ("Square", "0")})
    assert judge.verdict(problem, own)["verdict"] == "AC"


def test_a_changed_library_changes_the_verdict(judge, folder):
    problem = write_files(folder / "p", {**MODULES,
                                         "judge.yaml": "libraries: [lib, tools]\n" + SQUARES})
    write_files(folder, {"a.py": USES_MODULES})
    before = judge.verdict(problem, folder / "a.py")
    write_files(problem, {"lib/reading.py": OWN_READING})
    after = judge.verdict(problem, folder / "a.py")
    assert (before["verdict"], after["verdict"]) == ("AC", "WA")
    assert before["problem_hash"] != after["problem_hash"]


def test_exports_bring_libraries_from_outside_the_problem(judge, folder):
    course = write_files(folder / "course", {
        **MODULES, "p/judge.yaml": f"libraries: [../lib, {folder}/course/tools]\n" + SQUARES})
    for kind in ["handout", "gradescope"]:
        result = replace(judge, sanitized=kind == "handout")(
            "export", course / "p", "--format", kind, "--out", folder / f"{kind}.zip")
        assert result.status == 0, result.stderr
    shutil.rmtree(course)
    write_files(folder, {"submission/p.py": USES_MODULES})
    assert judge.verdict(folder / "handout.zip", folder / "submission/p.py")["verdict"] == "AC"
    shutil.unpack_archive(folder / "gradescope.zip", folder / "source")
    shutil.copy(folder / "source/run_autograder", folder)
    subprocess.run(["bash", folder / "run_autograder"], cwd=folder, check=True)
    assert json.loads((folder / "results/results.json").read_text())["score"] == 100


@pytest.mark.parametrize("listed, message", [
    ("[absent.jar]", "absent.jar: No such file"),
    ("[page.jar]", "page.jar is not a jar"),
    ("[notes/a.txt]", "is not a .jar, a .py file or a folder of them"),
    ("[notes]", "holds no .jar and no .py file"),
    ("[.]", "holds the whole problem"),
    ("[lib, other/reading.py]", "two different libraries are named reading.py"),
    ("{java: a.jar}", "must be a list of paths"),
])
def test_a_bad_library_is_named(judge, folder, listed, message):
    write_files(folder, {**MODULES, "judge.yaml": f"libraries: {listed}\n" + SQUARES,
                         "page.jar": "<html>", "notes/a.txt": "", "other/reading.py": ""})
    result = judge("run", folder, folder / "lib/reading.py")
    assert result.status == 2 and "judge.yaml:1: " in result.stderr and message in result.stderr
