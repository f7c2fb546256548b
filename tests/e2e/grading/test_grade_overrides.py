"""Overrides add and subtract, show as the teacher's, and stay with their assignment."""

import html
import shutil

import pytest

from classes import (BOTH, BROKEN, CLASS, DOUBTFUL, FOLDERS, GRADED, MARKS, ONLY_SUM, SUM, TWICE,
                     laid_out, new_course)
from harness import REPOSITORY
from small_problems import files_under

HEADER = "id,student,problem,score,comment\n"


@pytest.fixture
def course(judge, folder):
    return new_course(judge, folder).receive(laid_out(FOLDERS, {**CLASS, "105": {"x.pdf": "%PDF"}}))


def text_of(course, name):
    return html.unescape((course.out / name).read_text())


def test_a_score_with_a_sign_changes_the_mark(course):
    course.write({"marks/overrides.csv": HEADER + (
        "101,,,+2,\n102,,sum,-0.5,\n102,,,'+1,\n102,,,−2,\n103,,twice,-5,\n"
        "104,,sum,3,\n104,,sum,+1,\n105,,,+2,\n")})
    warnings = course.grade(status=1).stderr
    assert course.column("score", "sum", "twice", "teacher_adjustment") == {
        "101": ("12", "4", "6", "2"), "102": ("6.5", "1.5", "6", "-1"), "103": ("0", "0", "0", ""),
        "104": ("4", "4", "0", ""), "105": ("", "", "", "")}
    assert course.marks()["105"] == ("", DOUBTFUL)
    assert course.column("teacher_override")["104"] == "sum: set by the teacher to 3, plus 1"
    for words in [":2: 12 is more than the full mark of 10", ":9: 105 has no mark to change"]:
        assert words in warnings and words in text_of(course, "index.html")


def test_a_change_is_to_the_mark_after_the_late_penalty(course):
    course.assign(ONLY_SUM + "due: 2026-03-01\ntimezone: UTC\nlate: {flat: 50%}\n")
    course.receive({"a_LATE_101_1_sum.py": SUM})
    course.write({"marks/overrides.csv": "id,change\n101,2\n"}).grade()
    assert course.column("score", "teacher_override") == {
        "101": ("7", "2 added by the teacher to 5")}


def test_a_plus_that_a_spreadsheet_may_have_dropped_is_pointed_out(course):
    course.write({"marks/overrides.csv": HEADER + "102,,,2,\n"})
    assert "lowers the mark of 102 from 8 to 2; to add, write +2" in course.grade(status=1).stderr


def test_a_total_that_the_teacher_sets_is_theirs_everywhere(course):
    course.write({"marks/overrides.csv": HEADER + "105,,,7,Marked on paper\n102,,,9,Good idea\n"
                                                  "103,,twice,+1,Nearly\n"})
    result = course.grade("--json")
    assert course.column("score", "status", "sum", "twice", "teacher_adjustment",
                         "teacher_override", "teacher_comment") == {
        "101": ("10", GRADED, "4", "6", "", "", ""),
        "102": ("9", GRADED, "2", "6", "1", "set by the teacher, in place of 8", "Good idea"),
        "103": ("4", GRADED, "0", "4", "", "twice: 1 added by the teacher to 3", "twice: Nearly"),
        "104": (*MARKS["104"], "0", "0", "", "", ""),
        "105": ("7", GRADED, "", "", "7", "set by the teacher", "Marked on paper")}
    assert DOUBTFUL not in result.stdout
    for name in ["index.html", "feedback/105.html"]:
        page = text_of(course, name)
        assert "set by the teacher" in page and "Marked on paper" in page
        assert DOUBTFUL not in page and "will look" not in page
    for name in ["index.html", "feedback/103.html"]:
        assert "1 added by the teacher to 3" in text_of(course, name)


OTHER_WORK = {id: {"sum.py": SUM + f"# {id}\n"} for id in CLASS}


@pytest.mark.parametrize("flags", [[], ["--dry-run"]], ids=str)
@pytest.mark.parametrize("settings, work, words", [
    (BOTH.replace("Lab 1", "Lab 2"), CLASS, 'for "Lab 1"'),
    ("title: Lab 1\nproblems: [{problem: sum, name: add}]", CLASS, "for other problems"),
    (BOTH, {**OTHER_WORK, "104": CLASS["104"]}, "for other submissions"),
], ids=["title", "problems", "submissions"])
def test_overrides_do_not_pass_to_another_assignment(course, settings, work, words, flags):
    course.write({"marks/overrides.csv": HEADER + "105,,,7,\n102,,sum,1,\n"}).grade()
    before = files_under(course.out)
    course.assign(settings).receive(laid_out(FOLDERS, work))
    message = course.grade(*flags, status=2).stderr
    assert f"overrides.csv: has your overrides {words}" in message
    assert "choose another --out" in message
    assert files_under(course.out) == before


def test_an_assignment_may_be_mended_and_a_folder_without_overrides_used_again(course):
    course.write({"marks/overrides.csv": HEADER + "102,,sum,1,\n"}).grade(status=1)
    course.assign(ONLY_SUM).receive(laid_out(FOLDERS, {**CLASS, "102": OTHER_WORK["102"]}))
    course.run()
    assert course.marks()["102"] == ("1", GRADED)
    course.write({"marks/overrides.csv": HEADER}).assign(BOTH.replace("Lab 1", "Lab 2")).grade()
    assert course.marks()["102"] == ("4", GRADED)


def test_the_overrides_of_a_folder_of_the_first_format_stay_with_their_assignment(course):
    shutil.copytree(REPOSITORY / "tests/fixtures/grading-1/marks", course.out)
    course.assign(BOTH.replace("Lab 1", "Lab 2"))
    assert 'has your overrides for "Lab 1"' in course.grade(status=2).stderr


def test_one_problem_that_does_not_compile_is_shown_and_counted(course):
    course.receive(laid_out(FOLDERS, {**CLASS, "105": {"sum.py": BROKEN, "twice.py": TWICE}}))
    text = course.grade().stdout
    assert "6  graded, sum did not compile\n" in text
    assert "did not compile: 1; some problem did not compile: 1;" in text
    assert course.column("score", "not_compiled")["105"] == ("6", "sum")
    assert "Did not compile<dd>2 <small>1 in part" in text_of(course, "index.html")
