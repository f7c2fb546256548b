"""A course's marks: handing in, deadlines, groups, marking by hand and corrected tests."""

import base64
import csv
import io
import json
import time
from datetime import datetime

import pytest

from classes import zipped
from courses import (COURSE, FIRST_WORD, HALF, RIGHT, SOLUTION_MARK, WRONG, SiteAssignment,
                     SiteCourse, from_now, refusal)
from harness import write_files
from serving import MARKER, Server, eventually, query

COURSE_TABLES = ("SELECT name FROM sqlite_schema WHERE type = 'table'"
                 " AND rowid >= (SELECT rowid FROM sqlite_schema WHERE name = 'courses')")


@pytest.fixture(scope="module")
def course(judge, temp_root):
    club = write_files(temp_root / "course-club", {"site.yaml": "name: School\nsignup: false\n"})
    with Server(judge, club) as server:
        yield SiteCourse(server)


@pytest.fixture(scope="module")
def people(course):
    return [course.enrol(name) for name in ["ada", "bob", "cai"]]


@pytest.fixture(scope="module")
def assistants(course):
    return [course.enrol(name, "assistant") for name in ["tam", "uma"]]


def own_marks(assignment, student):
    return student.get(assignment.path)["marks"]


def log_of(course, title):
    return [(entry["author"], entry["student"], entry["text"])
            for entry in course.teacher.get(f"{COURSE}/log") if entry["assignment"] == title]


def test_nothing_tells_of_secret_tests_until_the_marks_are_out(course, people):
    ada, bob, cai = people
    work = course.set("secret", best_counts=True)
    right, half, wrong = [work.hand_in(*each) for each in zip(people, [RIGHT, HALF, WRONG])]

    def told(attempt):
        for test in attempt["tasks"][0]["view"]["tests"]:
            del test["cpu_ms"]
        return [attempt[key] for key in ["tasks", "results", "counts_for", "is_explaining"]]

    assert told(right) == told(half)
    assert right["results"] == [
        {"task": "first", "code": "AC", "words": "passed the visible tests", "score": None,
         "is_absent": False}]
    assert (right["tasks"][0]["withheld_count"], wrong["results"][0]["code"]) == (2, "WA")
    assert own_marks(work, bob) is None
    assert bob.get(f"{COURSE}/totals")["rows"][0]["marks"][0]["status"] == "not released"

    work.release()
    assert [own_marks(work, each)["total"] for each in people] == [10, 5, 0]
    assert own_marks(work, ada)["solutions"] == []
    after = cai.get(work / "attempts/1")
    assert len(after["tasks"][0]["view"]["tests"]) == 3 and MARKER not in json.dumps(after)
    assert MARKER in json.dumps(course.teacher.get(work / f"students/{cai.id}"))
    assert "marks are out" in refusal(ada, work / "attempts",
                                      files=[{"name": "a.py", "text": ""}])[1]
    work.release(shows_solution=True)
    assert SOLUTION_MARK in own_marks(work, ada)["solutions"][0]["files"][0]["text"]


def test_a_deadline_holds_to_the_second_and_an_extension_holds_back_the_marks(course, people):
    ada, bob, _ = people
    work = course.set("deadline", opens=from_now(hours=1))
    assert ada.ask("GET", work.path).status == 404
    due = from_now(seconds=2)
    work.change(opens="", due=due)
    last_ms = datetime.fromisoformat(due).timestamp() * 1000 + 999
    body = {"files": [{"name": "a.py", "text": RIGHT}]}
    receipt = ada.post(work / "attempts", token="one", **body)
    assert receipt["time_ms"] <= last_ms and not receipt["is_late"]
    time.sleep(max(last_ms / 1000 - time.time(), 0) + 0.01)
    assert "work was taken until" in refusal(bob, work / "attempts", **body)[1]
    assert ada.post(work / "attempts", token="one", **body) == receipt

    course.teacher.post(work / f"students/{bob.id}/extension", due=from_now(days=1))
    work.release(shows_solution=True)
    assert SOLUTION_MARK not in json.dumps(bob.get(work.path))
    assert not work.hand_in(bob, RIGHT)["is_late"]
    assert work.totals() == {"Ada": 10, "Bob": 10, "Cai": 0}
    course.teacher.post(work / f"students/{bob.id}/extension", due="")
    assert work.totals()["Bob"] == 0


def test_late_work_loses_its_share_of_the_rubric_too(course, people):
    ada = people[0]
    work = course.set("late", due=from_now(hours=-30), hand_points=5,
                      late={"daily_percent": 10, "max_days": None})
    assert ada.get(work.path)["penalty_percent"] == 20
    work.hand_in(ada, RIGHT)
    item = work.add_item("Tidy", 5)
    marks = work.mark(course.teacher, ada, f"items/{item}", applies=True)["marks"]
    assert (marks["total"], marks["max_total"], marks["tasks"][0]["score"]) == (12, 15, 8)
    work.change(late={"daily_percent": 50})
    assert "work was taken until" in ada.get(work.path)["refusal"]


def test_the_limit_counts_only_attempts_that_were_judged(course, people):
    ada = people[0]
    work = course.set("limit", max_attempts=1)
    assert work.hand_in(ada, {"report.pdf": "%PDF"})["results"][0]["words"] == "not judged"
    assert work.totals()["Ada"] is None
    archive = base64.b64encode(zipped({"hw/first.py": RIGHT, "hw/empty.txt": ""})).decode()
    receipt = ada.post(work / "attempts", files=[{"name": "all.zip", "base64": archive}])
    assert receipt["file_names"] == ["all/hw/empty.txt", "all/hw/first.py"]
    assert "limit on attempts" in refusal(ada, work / "attempts",
                                          files=[{"name": "a.py", "text": ""}])[1]
    assert refusal(people[1], work / "attempts", files=[{"name": "../a.py", "text": ""}])[0] == 400
    eventually(lambda: work.totals()["Ada"] == 10)


def test_a_group_shares_its_attempts_and_nobody_leaves_work_behind(course, people):
    ada, bob, cai = people
    work = course.set("group", group_size=2, due=from_now(days=1))
    ada.post(work / "group", action="create", name="Pair")
    code = ada.get(work.path)["group"]["join_code"]
    work.hand_in(cai, HALF)
    assert "handed in already" in refusal(cai, work / "group", action="join", code=code)[1]
    bob.post(work / "group", action="join", code=code.upper())
    work.hand_in(bob, RIGHT)
    assert [each["author"] for each in ada.get(work.path)["attempts"]] == ["Bob"]
    assert refusal(ada, work / "group", action="leave")[0] == 409
    assert refusal(course.teacher, work / "settings", group_size=1)[0] == 409
    assert refusal(course.teacher, work / f"students/{cai.id}/group", **{"with": ada.id})[0] == 409
    work.mark(course.teacher, ada, f"items/{work.add_item('Untidy', -1)}", applies=True)
    work.mark(course.teacher, bob, "score", score=3)
    assert work.totals() == {"Ada": 9, "Bob": 3, "Cai": 5}

    for name in ["ada", "cai"]:
        course.teacher.post(f"{COURSE}/people", username=name, group="Red")
    listed = course.set("listed-group", group_size=2)
    listed.hand_in(cai, RIGHT)
    for name in ["ada", "cai"]:
        course.teacher.post(f"{COURSE}/people", username=name, group="")
    assert listed.totals() == {"Ada": 10, "Bob": 0, "Cai": 10}
    assert work.totals() == {"Ada": 9, "Bob": 3, "Cai": 5}


def test_two_markers_never_overwrite_each_other(course, people, assistants):
    (ada, bob, cai), (tam, uma) = people, assistants
    work = course.set("markers", title="Markers")
    for student, source in zip(people, [RIGHT, HALF, HALF + "# mine\n"]):
        work.hand_in(student, source)
    assert [each.post(work / "next")["student"] for each in assistants] == [ada.id, bob.id]
    item, path = work.add_item("Long lines", -2), work / f"students/{ada.id}"
    tam.post(f"{path}/items/{item}", applies=True, revision=0)
    comment = tam.post(f"{path}/comments", text="Why?", attempt=1, file="first.py", line=1,
                       revision=0)["marks"]["comments"][0]["id"]
    assert refusal(uma, f"{path}/items/{item}", applies=False, revision=0) == (
        409, "Tam has just changed this mark; look at it, and then try again")
    assert refusal(uma, f"{path}/comments/{comment}", text="", revision=2)[0] == 403
    work.mark(tam, ada, "done", is_marked=True)
    assert tam.post(work / "next", after=ada.id) == {"student": cai.id, "left": 2}

    alike, = tam.get(work / "marks")["alike"]
    assert (alike["description"], [each["name"] for each in alike["students"]]) == (
        "wrong answer on third", ["Bob", "Cai"])
    uma.post(work / "alike", students=[bob.id, cai.id], text="The third word", item=item)
    tam.post(work / f"rubric/{item}", text="Long lines", points=-1, revision=0)
    assert refusal(uma, work / f"rubric/{item}", text="Long", points=-3, revision=0)[0] == 409
    assert work.totals() == {"Ada": 9, "Bob": 4, "Cai": 4}
    assert ("Tam", "Cai", "changed the rubric's \"Long lines\" (-2) to \"Long lines\" (-1)"
            ) in log_of(course, "Markers")
    work.hand_in(ada, RIGHT + "\n")
    assert tam.get(path)["has_newer_attempt"]

    assert refusal(bob, work / "regrades", text="Please")[0] == 409
    work.release()
    bob.post(work / "regrades", text="Please")
    request = tam.get(work / "regrades")[0]["id"]
    tam.post(work / f"regrades/{request}", answer="No")
    assert refusal(uma, work / f"regrades/{request}", answer="Yes")[0] == 409
    page = bob.get(work.path)
    assert page["regrades"][0]["answer"] == "No"
    assert [each["text"] for each in page["marks"]["comments"]] == ["The third word"]


def test_corrected_tests_change_no_mark_until_they_are_accepted(course, people):
    ada, bob, _ = people
    work = course.set("correct", FIRST_WORD | {"first/third.in": "fourth\n",
                                               "first/third.ans": "fourth\n"}, title="Correct")
    work.hand_in(ada, RIGHT)
    work.hand_in(bob, HALF)
    work.mark(course.teacher, bob, f"items/{work.add_item('Neat', 1)}", applies=True)
    broken = work.upload(FIRST_WORD | {"first/third.ans": "other\n"}, "&replace=true")
    assert broken.status == 400 and "work.zip/first/solver.py" in broken.json["message"]
    assert work.upload(FIRST_WORD).status == 409
    assert work.upload(FIRST_WORD, "&replace=true").json["has_correction"]
    eventually(lambda: course.teacher.get(work / "correction")["waiting"] == 0)
    correction = course.teacher.get(work / "correction")
    assert correction["changes"] == [{"id": bob.id, "name": "Bob", "before": 11, "after": 6}]
    assert work.totals()["Bob"] == 11
    assert refusal(course.teacher, work / "correction", accept=True, digest="old")[0] == 409
    course.teacher.post(work / "correction", accept=True, digest=correction["digest"])
    assert work.totals() == {"Ada": 10, "Bob": 6, "Cai": 0}
    assert log_of(course, "Correct")[0][1:] == (
        "Bob", "changed the mark from 11 to 6, by corrected tests")


def test_a_form_makes_an_exercise_and_staffs_attempts_never_count(course, people):
    form = {"title": "Double", "statement": "Double it.", "language": "python3", "points": 6,
            "solution": "print(2 * int(input()))", "inputs": [
                {"text": str(number), "is_example": number == 1} for number in range(1, 13)]}
    answers = course.teacher.post(f"{COURSE}/answers", **form)["answers"]
    assert answers == [f"{2 * number}\n" for number in range(1, 13)]
    assert "ValueError" in refusal(course.teacher, f"{COURSE}/answers",
                                   **form | {"inputs": [{"text": "x"}]})[1]
    work = SiteAssignment(course.teacher, "double")
    made = course.teacher.post(work / "form", **form)
    assert (made["max_score"], made["is_published"], made["form"]) == (6, False, form)
    assert work.hand_in(course.teacher, form["solution"])["results"][0]["code"] == "AC"
    work.change(is_published=True)
    work.hand_in(people[0], "n = int(input())\nprint(2 * n if n <= 4 else 0)\n")
    assert work.totals() == {"Ada": 2, "Bob": 0, "Cai": 0}


def test_a_problem_that_is_uploaded_alone_takes_the_points_that_are_typed(course):
    work = SiteAssignment(course.teacher, "alone")
    alone = {name: text for name, text in FIRST_WORD.items() if name != "assignment.yaml"}
    assert work.upload(alone, "&points=many").status == 400
    assert work.upload(alone, "&points=7.5").json["max_score"] == 7.5
    listed = work.upload(FIRST_WORD, "&points=7.5&replace=true").json
    assert listed["max_score"] == 10 and "not those that were typed" in listed["warnings"][0]


def test_an_upload_cannot_name_a_file_outside_itself(course, folder):
    outside = write_files(folder / "outside", FIRST_WORD)
    work = SiteAssignment(course.teacher, "outside")
    for files in [{"assignment.yaml": f"problems: [{outside}/first]\n"},
                  FIRST_WORD | {"first/judge.yaml": f"testdata: {outside}/first\n"}]:
        assert work.upload(files).status == 400
    assert course.teacher.ask("GET", work / "staff").status == 404


def test_a_folders_marks_are_those_of_grade_and_outlast_edits_restarts_and_kills(judge, folder):
    club = write_files(folder / "club", {"site.yaml": "name: School\n"})
    homework = club / "courses/cs1/hw"
    homework.parent.mkdir(parents=True)
    assert judge("new", "assignment", homework).status == 0
    (homework / "class").rename(folder / "class")
    (homework / "assignment.yaml").write_text(
        "problems: [{problem: leap, points: 4}, median, {problem: stack, points: 3}]\n")
    judge("grade", homework, folder / "class", "--out", folder / "marks", "--no-explain")
    with Server(judge, club) as server:
        teacher = server.host()
        work = SiteAssignment(teacher, "hw")
        eventually(lambda: teacher.ask("GET", work / "staff").status == 200)
        work.change(is_published=True)
        for own in sorted((folder / "class").iterdir()):
            student = server.sign_up(own.name)
            teacher.post(f"{COURSE}/people", username=own.name)
            student.post(work / "attempts", files=[{"name": each.name, "text": each.read_text()}
                                                   for each in own.iterdir()])
        server.kill()
        (homework / "leap/solver.py").write_text("broken(\n")
        server.start()
        eventually(lambda: teacher.get(work / "staff")["counts"]["waiting"] == 0)
        table = teacher.ask("GET", work / "report/grades.csv").content.decode()
        assert [row | {"late": ""} for row in csv.DictReader(io.StringIO(table))] == [
            row | {"late": ""} for row in csv.DictReader((folder / "marks/grades.csv").open())]
        assert "student-3" in teacher.ask("GET", work / "report/index.html").content.decode()
        assert teacher.ask("GET", work / "report/feedback/student-1.html").status == 200

        teacher.post(f"{COURSE}/delete", id="cs1")
        tables = [name for name, in query(club, COURSE_TABLES, "site.db")]
        assert "attempt_files" in tables
        assert [name for name in tables if query(club, f"SELECT 1 FROM {name}", "site.db")] == []
        assert [path for place in [".versions", ".scratch"]
                for path in (club / "courses" / place).iterdir()] == []
        assert not homework.exists() and list(club.glob("courses/.old/*/cs1/hw/assignment.yaml"))
