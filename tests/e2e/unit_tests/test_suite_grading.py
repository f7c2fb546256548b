"""A class's work on unit-tested problems, in `judge grade` and on Gradescope."""

import json
import subprocess
from dataclasses import replace

import pytest

from classes import (CANVAS, FOLDERS, GRADED, MOODLE, SUM, blackboard, laid_out,
                     new_course, read_rows)
from grading.test_gradescope import entries, submit, unpack
from harness import write_files
from suites import SECRET, SHAPES, SHAPES_PROBLEM, WRONG_SHAPES

# The task is not called what the suite calls its file.
ASSIGNMENT = "problems: [{problem: geometry, points: 8}, {problem: sum, points: 2}]\n"
CLASS = {
    "101": {"shapes.py": SHAPES, "sum.py": SUM, "test_shapes.py": SHAPES_PROBLEM["test_shapes.py"]},
    "102": {"Shapes.py": WRONG_SHAPES},
    "103": {"geometry.py": SHAPES},
    "104": {"sum.py": SUM},
}
MARKS = {"101": ("10", GRADED), "102": ("2", GRADED), "103": ("8", GRADED), "104": ("2", GRADED)}


@pytest.fixture
def course(judge, folder):
    write_files(folder / "lab/geometry", SHAPES_PROBLEM)
    return new_course(judge, folder, ASSIGNMENT)


def feedback(course, id):
    [page] = course.out.glob(f"feedback/*{id}*.html")
    return page


@pytest.mark.parametrize("download", [laid_out(CANVAS, CLASS), laid_out(MOODLE, CLASS),
                                      blackboard(CLASS)], ids=["Canvas", "Moodle", "Blackboard"])
def test_files_go_to_the_task_whose_tests_expect_them(course, download):
    course.receive(download).grade()
    assert course.marks() == MARKS


def test_a_dry_run_matches_files_as_grading_does(course):
    printed = course.receive(laid_out(FOLDERS, CLASS)).grade("--dry-run").stdout
    assert "geometry: shapes.py" in printed and "geometry: Shapes.py" in printed


def test_a_name_that_two_suites_expect_goes_by_its_folder(course):
    write_files(course.folder / "lab/again", SHAPES_PROBLEM)
    course.assign("problems: [geometry, again]\n").receive(laid_out(FOLDERS, {
        "101": {"geometry/shapes.py": SHAPES, "again/shapes.py": WRONG_SHAPES},
        "102": {"again/shapes.py": SHAPES, "geometry/notes.png": ""}}))
    course.run()
    assert course.column("geometry", "again")["101"] == ("4", "1")
    assert course.column("again")["102"] == "4"


def test_feedback_follows_the_suite_and_what_is_shown_of_it(course):
    settings, suite = SHAPES_PROBLEM["judge.yaml"], SHAPES_PROBLEM["test_shapes.py"]
    course.receive(laid_out(FOLDERS, {"102": CLASS["102"], "104": CLASS["104"]})).grade()
    page = feedback(course, "102").read_text()
    for words in ["A small area", "0 / 2", "Hint: Multiply.", "AssertionError: 5 != 6"]:
        assert words in page
    assert not [word for word in [">Input<", ">Expected<", SECRET] if word in page]
    assert "newly judged: 0" in course.grade().stdout

    course.write({"lab/geometry/judge.yaml": settings + "  test_large: {full_feedback: true}\n"})
    course.grade()
    assert SECRET in feedback(course, "102").read_text()
    course.write({"lab/geometry/judge.yaml": settings,
                  "lab/geometry/test_shapes.py": suite.replace("(2, 3), 6", "(2, 2), 4")}).grade()
    assert SECRET not in feedback(course, "102").read_text()
    assert course.marks()["102"] == ("6", GRADED)


def test_the_teacher_s_tests_do_not_make_work_similar(course):
    suite = SHAPES_PROBLEM["test_shapes.py"] + "".join(
        f"\n    def helper_{n}(self, sides):\n        return [side {sign} {n} for side in sides"
        f" if side {test} area({n}, len(sides))] {sign} sorted(sides)[:{n}]\n"
        for n, (sign, test) in enumerate(zip("+-*/%&|^", ["<", ">", "==", "!="] * 2)))
    others = {str(id): {"shapes.py": f"size = {id}\n"} for id in range(103, 107)}
    course.assign("problems: [geometry]\n").write({"lab/geometry/test_shapes.py": suite})
    course.receive(laid_out(FOLDERS, others | {
        "101": {"shapes.py": "area = max\n", "test_shapes.py": suite},
        "102": {"shapes.py": "def is_square(*_):\n    return True\n", "test_shapes.py": suite}}))
    course.grade()
    assert read_rows(course.out / "similarity.csv") == []


def test_points_that_no_test_can_earn_are_refused(course):
    course.write({"lab/geometry/judge.yaml": "unit_tests: test_shapes.py\npoints: 0\n"})
    result = course.receive(laid_out(FOLDERS, CLASS)).grade(status=2)
    assert "geometry: its tests are worth no points" in result.stderr


def annotated(**marks):
    """Tests that WRONG_SHAPES fails with the message "N+1 != N", for N from 1 on."""
    return ("import unittest\nfrom gradescope_utils.autograder_utils.decorators import *\n"
            "from shapes import area\n\n\nclass TestShapes(unittest.TestCase):\n" + "".join(
                f"    @weight({n})\n    @{mark}\n    def test_{name}(self):\n"
                f"        self.assertEqual(area({n}, 1), {n})\n\n"
                for n, (name, mark) in enumerate(marks.items(), 1)))


def visibilities(results):
    return {name: (test["visibility"], test.get("max_score"), "!=" in test["output"])
            for name, test in entries(results).items()}


def test_the_autograder_keeps_each_test_s_visibility(judge, folder):
    write_files(folder, {
        "elsewhere/test_shapes.py": annotated(
            now="visibility('visible')", due="visibility('after_due_date')",
            published="visibility('after_published')"),
        "shapes/judge.yaml": f"unit_tests: {folder}/elsewhere/test_shapes.py\nsolver: shapes.py\n",
        "shapes/shapes.py": SHAPES,
        "bin/apt-get": f'#!/bin/sh\necho "$@" >> {folder}/calls\n'})
    result = replace(judge, sanitized=False)("export", folder / "shapes", "--format", "gradescope",
                                             "--out", folder / "a.zip")
    assert result.status == 0, result.stderr
    (folder / "elsewhere/test_shapes.py").unlink()
    root = unpack(folder / "a.zip", folder / "autograder")
    process, results = submit(root, {"shapes.py": WRONG_SHAPES})
    assert results, process.stderr
    assert visibilities(results) == {
        "shapes": ("after_published", None, False),
        "shapes: test_now": ("visible", 1, True),
        "shapes: test_due": ("after_due_date", 2, True),
        "shapes: test_published": ("after_published", 3, True)}

    (folder / "bin/apt-get").chmod(0o755)
    setup = (root / "source/setup.sh").read_text()
    for script in [setup, setup.replace("/usr/lib/python3/", f"{folder}/")]:
        subprocess.run(["/bin/bash", "-c", script], env={"PATH": str(folder / "bin")}, check=True)
    assert (folder / "calls").read_text() == "update\ninstall --yes python3-pytest\n"


def test_gradescope_shows_students_nothing_that_could_quote_a_hidden_test(judge, folder):
    write_files(folder, {
        "shapes/test_shapes.py": annotated(
            due="visibility('after_due_date')", never="visibility('hidden')",
            quiet="hide_errors()"),
        "shapes/judge.yaml": "unit_tests: test_shapes.py\nsolver: shapes.py\n",
        "shapes/shapes.py": SHAPES, "wrong/shapes.py": WRONG_SHAPES, "broken/shapes.py": "def ("})
    wrong, broken = (json.loads(judge("gradescope", folder / "shapes", folder / name).stdout)
                     for name in ["wrong", "broken"])
    assert visibilities(wrong) == {
        "shapes": ("hidden", None, False),
        "shapes: test_due": ("after_due_date", 1, False),
        "shapes: test_never": ("hidden", 2, True),
        "shapes: test_quiet": ("visible", 3, False)}
    assert visibilities(broken) == {"shapes": ("visible", 6, False)}
