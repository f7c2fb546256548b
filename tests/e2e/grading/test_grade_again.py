"""Grading into the same folder again: only what changed is judged, and nothing else is touched."""

import fcntl
import os
import re
import shutil
import signal

import pytest

from classes import (BOTH, CLASS, FOLDERS, GRADED, HALF_SUM, MARKS, ONLY_SUM, PROBLEMS, SUM, Course,
                     laid_out, new_course)
from harness import REPOSITORY, parse_lines
from processes import finish, running, wait_for, waiting_program
from small_problems import WAITS, files_under

# Two students have one and the same twice.py, which two workers may each judge.
DISTINCT = {id: {name: f"# {id}\n{text}" for name, text in files.items()}
            for id, files in CLASS.items()}


def judged(result):
    return int(re.search(r"newly judged: (\d+)", result.stdout)[1])


@pytest.fixture(scope="module")
def first_run(judge, temp_root):
    course = new_course(judge, temp_root / "graded-once").receive(laid_out(FOLDERS, DISTINCT))
    assert judged(course.grade()) == 6
    return course


@pytest.fixture
def graded(first_run, folder):
    shutil.copytree(first_run.folder, folder, dirs_exist_ok=True)
    return Course(first_run.judge, folder)


def change_sum(course, old, new):
    return course.write({"lab/sum/judge.yaml": PROBLEMS["sum/judge.yaml"].replace(old, new)})


def remembered(course):
    """Whose verdicts.jsonl lines, and whose pages, say so."""
    lines = parse_lines((course.out / "verdicts.jsonl").read_text())
    pages = course.out.glob("feedback/*")
    return ({line["student_id"] for line in lines if line.get("remembered")},
            {page.stem for page in pages if "remembered" in page.read_text()})


def test_nothing_is_judged_if_nothing_changed_and_old_timings_say_so(graded):
    def without_timings():
        return {name: content for name, content in files_under(graded.out).items()
                if not name.startswith(("feedback/", "verdicts."))}
    before = without_timings()
    assert remembered(graded) == (set(), set())
    result = graded.grade()
    assert judged(result) == 0
    assert "remembered from an earlier run, with their timings: 6;" in result.stdout
    assert remembered(graded) == (set(CLASS), set(CLASS))
    assert without_timings() == before


def test_fresh_judges_everything(graded):
    result = graded.grade("--fresh")
    assert (judged(result), "remembered" in result.stdout) == (6, False)
    assert remembered(graded) == (set(), set())
    assert graded.marks() == MARKS


def test_a_timing_that_two_students_share_is_not_from_an_earlier_run(graded):
    graded.receive(laid_out(FOLDERS, {"101": DISTINCT["101"], "201": {"sum.py": SUM},
                                      "202": {"sum.py": SUM}}))
    assert judged(graded.grade("-j1")) == 1
    assert remembered(graded) == ({"101"}, {"101"})


def test_only_a_changed_source_is_judged(graded):
    graded.receive({**laid_out(FOLDERS, DISTINCT), "102/sum.py": SUM})
    assert judged(graded.grade()) == 1
    assert graded.marks() == {**MARKS, "102": ("10", GRADED)}


@pytest.mark.parametrize("old, new, score", [
    ("in: 20 22, ans: 42", "in: 2 1, ans: 3", "4"),
    ("ans: 3, points: 1", "ans: 3, points: 3", "3"),
    ("tests:", "compare: {float_absolute_tolerance: 50}\ntests:", "4"),
], ids=["test", "points", "comparison"])
def test_only_a_changed_problem_is_judged(graded, old, new, score):
    assert judged(change_sum(graded, old, new).grade()) == 3
    assert graded.column("sum", "twice")["102"] == (score, "6")


def test_new_points_for_a_problem_need_no_judging(graded):
    assert judged(graded.assign(BOTH.replace("points: 4", "points: 40")).grade()) == 0
    assert graded.column("score", "max_score")["102"] == ("26", "46")


def test_a_changed_time_limit_changes_the_marks(judge, folder):
    slow = "import time\nwhile time.process_time() < 0.6: pass\n" + SUM
    course = new_course(judge, folder, ONLY_SUM).receive({"101.py": slow})
    for seconds, score in [(0.3, "0"), (20, "10")]:
        change_sum(course, "tests:", f"time_limit: {seconds}\ntests:").grade()
        assert course.column("score") == {"101": score}


def test_a_damaged_record_is_judged_again(graded):
    for record in (graded.out / ".judge/records").iterdir():
        record.write_bytes(record.read_bytes()[:40])
    assert judged(graded.grade()) == 6
    assert graded.marks() == MARKS


def test_the_teachers_files_stay_and_a_former_students_page_goes(graded):
    own = {"notes.txt": b"mine", "feedback/rubric.html": b"mine", "gradebook.csv": b"mine"}
    graded.write({f"marks/{name}": content for name, content in own.items()})
    graded.receive(laid_out(FOLDERS, {id: DISTINCT[id] for id in ["101", "102"]})).grade()
    assert own.items() <= files_under(graded.out).items()
    assert sorted(os.listdir(graded.out / "feedback")) == ["101.html", "102.html", "rubric.html"]


def test_a_file_of_the_teachers_is_not_replaced(graded):
    shutil.rmtree(graded.out)
    message = graded.write({"marks/grades.csv": "mine"}).grade(status=2).stderr
    assert "grades.csv: is not the judge's" in message
    assert files_under(graded.out) == {"grades.csv": b"mine"}


def test_two_judges_do_not_share_a_folder(graded):
    records = os.open(graded.out / ".judge/records", os.O_RDONLY)
    fcntl.flock(records, fcntl.LOCK_EX)
    result = graded.run()
    os.close(records)
    assert (result.status, "another judge is grading" in result.stderr) == (2, True)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_resumes(graded, ending):
    change_sum(graded, "tests:", "time_limit: 60\ntests:").assign(ONLY_SUM)
    before = (graded.out / "grades.csv").read_bytes()
    graded.receive({"101.py": SUM, "102.py": HALF_SUM, "103.c": (REPOSITORY / WAITS).read_text()})
    records = graded.out / ".judge/records"
    known = len(os.listdir(records))
    with running(graded.judge, *graded.arguments("-j1"), cwd=graded.folder) as process:
        waiting_program(process)
        wait_for(lambda: len(os.listdir(records)) == known + 3)
        process.send_signal(ending)
        assert finish(process).status != 0
    assert (graded.out / "grades.csv").read_bytes() == before
    graded.receive({"101.py": SUM, "102.py": HALF_SUM, "103.py": "print(42)"})
    assert judged(graded.grade()) == 1
    assert graded.column("score") == {"101": "10", "102": "5", "103": "5"}
