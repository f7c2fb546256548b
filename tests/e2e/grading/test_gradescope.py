"""The autograder, run by its own scripts in Gradescope's layout with the problems deleted."""

import csv
import json
import os
import shutil
import subprocess
import zipfile
from dataclasses import replace

import pytest

from harness import PROGRAMS, write_files

MARKER = "zebra-marker"
ECHO = "import sys\ntext = sys.stdin.read()\nprint(text)\nprint(text, file=sys.stderr)\n"
LENGTH = "print(len(input()))\n"

# Each problem needs something that is outside its folder, or that is only known on this machine.
COURSE = {
    "hw/assignment.yaml": "problems: [{problem: leap, points: 4}, {problem: median, points: 6,"
                          " files: [median.*, middle.*]}, {problem: stack, points: 4},"
                          " ../size, ../timed]\n",
    "elsewhere/length.py": LENGTH,
    "given/note.txt": "a note\n",
    "size/judge.yaml": "solver: {elsewhere}/length.py\ntestdata: ../data\nlanguages: [python3, c]\n"
                       "tests: {{hidden: {{in: " + MARKER + ", files: [../given/note.txt]}}}}\n",
    "data/sample.in": "abc\n",
    "timed/problem.yaml": "name: Timed\n",
    "timed/data/secret/1.in": "ab\n",
    "timed/data/secret/1.ans": "2\n",
    "timed/submissions/accepted/length.py": LENGTH,
}


def unpack(archive, root):
    """As Gradescope does. Python's zipfile keeps no modes."""
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    return root


def submit(root, files, prefix=()):
    """The finished process, and its results if it left any."""
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    write_files(root / "submission", files)
    process = subprocess.run([*prefix, root / "run_autograder"], env={"PATH": "/usr/bin:/bin"},
                             cwd=root, capture_output=True, text=True, timeout=120)
    path = root / "results/results.json"
    return process, json.loads(path.read_text()) if path.exists() else None


def entries(results):
    return {test["name"]: test for test in results["tests"]}


@pytest.fixture(scope="session")
def example(judge, temp_root):
    assert judge("new", "assignment", temp_root / "gradescope-example").status == 0
    return temp_root / "gradescope-example"


@pytest.fixture(scope="session")
def autograder(judge, temp_root, example):
    course = temp_root / "gradescope-course"
    shutil.copytree(example, course / "hw")
    settings = COURSE["size/judge.yaml"].format(elsewhere=course / "elsewhere")
    write_files(course, {**COURSE, "size/judge.yaml": settings})
    archive = temp_root / "autograder.zip"
    result = replace(judge, sanitized=False)("export", course / "hw", "--format", "gradescope",
                                             "--out", archive, "--json")
    assert result.status == 0, result.stderr
    assert [(line["format"], line["tests"]) for line in result.lines] == [("gradescope", 16)]
    shutil.rmtree(course)
    return unpack(archive, temp_root / "autograder")


def test_scores_are_those_of_grade(judge, example, autograder, folder):
    on_time = write_files(shutil.copytree(example, folder / "hw"), {
        "assignment.yaml": (example / "assignment.yaml").read_text().split("due:")[0]})
    judge("grade", on_time, example / "class", "--out", folder / "marks", "--no-explain")
    with open(folder / "marks/grades.csv", encoding="utf-8-sig") as table:
        marks = {row["id"]: float(row["score"]) for row in csv.DictReader(table)}
    assert len(set(marks.values())) > 2
    for student, mark in marks.items():
        files = {path.name: path.read_bytes() for path in (example / "class" / student).iterdir()}
        process, results = submit(autograder, files)
        assert results["score"] == mark, process.stderr
        assert sum(test.get("score", 0) for test in results["tests"]) == pytest.approx(mark)
        assert sum(test.get("max_score", 0) for test in results["tests"]) == pytest.approx(214)


def test_problems_bring_what_lay_outside_them(autograder):
    process, results = submit(autograder, {"size.py": "open('note.txt', 'a')\n" + LENGTH,
                                           "timed.py": LENGTH})
    assert results["score"] == 200, process.stderr
    assert "derived" not in process.stderr


@pytest.mark.parametrize("refused", ["nothing", "namespaces,landlock"])
def test_secret_test_is_neither_shown_nor_readable(autograder, folder, refused):
    if refused != "nothing" and os.geteuid() != 0:
        pytest.skip("needs root: run the tests with sudo")
    subprocess.run(["gcc", "-o", folder / "refuse", PROGRAMS / "refuse.c", "-lseccomp"], check=True)
    [secret] = autograder.glob("source/course/**/hidden.in")
    assert MARKER in secret.read_text()
    (autograder / "source").chmod(0o755)
    passes_sample = "text = input()\nif text == 'abc':\n    print(3)\n    exit()\n"
    echoes = passes_sample + "import sys\nprint(text)\nsys.exit(text)\n"
    process, results = submit(autograder, {
        "size.py": echoes, "leap.py": ECHO, "median.py": f"exit(open('{secret}').read())\n",
    }, prefix=[folder / "refuse", refused])
    tests = entries(results)
    assert MARKER not in json.dumps(results) + process.stdout + process.stderr
    assert tests["size: hidden"]["status"] == "failed"
    assert f"'{secret}'" in tests["median: sample"]["output"]
    assert (results["extra_data"]["isolation"] == "seccomp") == (refused != "nothing")


def test_under_seccomp_nothing_beside_a_submission_can_be_read(autograder, folder):
    subprocess.run(["gcc", "-o", folder / "refuse", PROGRAMS / "refuse.c", "-lseccomp"], check=True)
    write_files(autograder, {"submission_metadata.json": MARKER})
    paths = [str(autograder / name) for name in ["submission_metadata.json", "submission/size.py",
                                                 "submission", "run_autograder"]]
    snoop = (f"import os\nfor path in {paths}:\n    try:\n        os.open(path, os.O_RDONLY)\n"
             "        exit(path)\n    except PermissionError:\n        pass\n")
    # With boxes here, the autograder's paths keep their meaning even if it is under /tmp.
    folder.chmod(0o1777)
    process, results = submit(autograder, {"size.py": snoop + LENGTH}, prefix=[
        "env", f"TMPDIR={folder}", folder / "refuse", "namespaces,landlock"])
    assert (results["score"], results["extra_data"]["isolation"]) == (100, "seccomp"), results


def test_under_seccomp_a_secret_test_cannot_be_saved(judge, folder):
    stash = folder / "stash"
    stash.touch()
    stash.chmod(0o666)
    saves = ("import contextlib\ntext = input()\nwith contextlib.suppress(OSError):\n"
             f"    open('{stash}', 'a').write(text)\nprint(len(text))\n")
    write_files(folder, {"size/z.in": MARKER + "\n", "size/z.ans": "12\n", "work/a.py": saves})
    folder.chmod(0o1777)
    result = judge("gradescope", folder / "size", folder / "work", "--isolation", "seccomp",
                   env={"TMPDIR": str(folder)})
    assert (json.loads(result.stdout)["score"], stash.read_text()) == (100, "")


def test_under_seccomp_a_validator_grades_and_its_box_is_closed(each_user, sum_problem, folder):
    boxes = folder / "boxes"
    boxes.mkdir()
    boxes.chmod(0o1777)
    write_files(folder, {
        "sum/output_validator/check.py":
            "import sys\nexit(42 if input() == open(sys.argv[2]).read().strip() else 43)\n",
        "right/a.py": f"import glob\nassert not glob.glob('{boxes}/*/*/check.py')\n"
                      "print(sum(map(int, input().split())))\n",
        "wrong/a.py": "print(0)\n"})
    for work, score in [("right", 100), ("wrong", 0)]:
        result = each_user("gradescope", sum_problem, folder / work, "--isolation", "seccomp",
                           "--jobs", 1, env={"TMPDIR": str(boxes)})
        assert json.loads(result.stdout)["score"] == score


def test_under_seccomp_children_need_a_user_for_each_box(each_user, sum_problem, folder):
    write_files(folder, {"sum/judge.yaml": "processes: 2\n",
                         "work/a.py": "print(sum(map(int, input().split())))\n"})
    result = each_user("gradescope", sum_problem, folder / "work", "--isolation", "seccomp")
    if each_user.uid == 0:
        assert json.loads(result.stdout)["score"] == 100
    else:
        assert (result.status, result.stdout) == (3, "")
        assert "one user for all boxes" in result.stderr


def test_setup_installs_only_what_is_missing(judge, sum_problem, folder):
    write_files(folder, {
        "sum/judge.yaml": "languages: [c, odd]\n",
        "languages.yaml": "odd: {name: Odd, extensions: [odd], package: odd-lang,"
                          f" run: [{folder}/odd, '{{program}}/{{entry}}']}}\n",
        "bin/apt-get": f'#!/bin/sh\necho "$@" >> {folder}/calls\n', "calls": ""})
    (folder / "bin/apt-get").chmod(0o755)
    result = judge("export", sum_problem, "--format", "gradescope", "--out", folder / "a.zip",
                   env={"JUDGE_LANGUAGES": str(folder / "languages.yaml")})
    assert result.status == 0, result.stderr
    with zipfile.ZipFile(folder / "a.zip") as packed:
        setup = packed.extract("setup.sh", folder)
        assert b"odd-lang" in packed.read("languages.yaml")
    for _ in range(2):
        subprocess.run(["/bin/bash", setup], env={"PATH": str(folder / "bin")}, check=True)
        assert (folder / "calls").read_text() == "update\ninstall --yes odd-lang\n"
        shutil.copy("/bin/true", folder / "odd")


def test_student_is_told_why_nothing_passed(judge, example, folder):
    write_files(folder, {"leap.c": "int main(void) { return <b>; }\n", "median.pdf": "%PDF"})
    results = json.loads(judge("gradescope", example, folder).stdout)
    tests = entries(results)
    assert (results["score"], results["test_output_format"]) == (0, "text")
    assert (tests["leap"]["score"], tests["leap"]["max_score"]) == (0, 4)
    assert "return <b>;" in tests["leap"]["output"]
    assert "only median.pdf" in tests["median"]["output"]
    assert "named median.* or middle.*" in tests["median"]["output"]


def test_failure_is_explained_without_naming_secret_tests(judge, folder):
    write_files(folder, {
        "twice/judge.yaml": "solver: solver.py\nreveal: samples\noutput: int\n"
                            "input: [{name: n, type: int, range: [1, 1000]}]\nrandom_tests: 0\n"
                            "tests: {sample: {in: 2}, zebra: {in: 777}}\n",
        "twice/solver.py": "print(2 * int(input()))\n",
        "work/a.py": "print(int(input()) ** 2)\n"})
    printed = judge("gradescope", folder / "twice", folder / "work", "--budget", "1").stdout
    output = entries(json.loads(printed))["twice"]["output"]
    assert "It passed 0 of the 1 secret tests" in output and "Your output:" in output
    assert "zebra" not in printed and "777" not in printed


def test_fault_of_the_judge_gives_no_score(autograder):
    languages = autograder / "source/languages.yaml"
    write_files(autograder, {"results/results.json": '{"score": 0}'})
    languages.write_text("c: {version: [no-such-compiler]}\n")
    process, results = submit(autograder, {"size.c": "int main(void) {}\n"})
    languages.write_text("")
    assert (process.returncode, results) == (3, None)
    assert "no-such-compiler" in process.stderr


def test_bad_input_writes_nothing(judge, sum_problem, folder):
    write_files(sum_problem, {"judge.yaml": "solver: wrong.py\n", "wrong.py": "print(3)\n"})
    export = ["export", sum_problem, "--format", "gradescope", "--out"]
    for arguments, words in [([*export, folder / "a.zip"], "wrong.py does not pass"),
                             ([*export, folder / "a.tar"], "must end in .zip"),
                             (["gradescope", sum_problem, folder / "absent"], "absent")]:
        result = judge(*arguments)
        assert (result.status, result.stdout) == (2, "")
        assert words in result.stderr
    assert list(folder.iterdir()) == [sum_problem]
