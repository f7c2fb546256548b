"""What holds in a course when its people, groups and dates change, or a request comes again."""

import pytest

from courses import COURSE, FIRST_WORD, HALF, RIGHT, WRONG, SiteCourse, from_now, refusal
from harness import write_files
from serving import MARKER, Server, eventually


@pytest.fixture(scope="module")
def course(judge, temp_root):
    club = write_files(temp_root / "changing-course", {"site.yaml": "name: School\n"})
    with Server(judge, club) as server:
        yield SiteCourse(server)


@pytest.fixture(scope="module")
def people(course):
    return [course.enrol(name) for name in ["ada", "bob", "cai"]]


def test_other_files_under_a_used_token_are_a_new_attempt(course, people):
    work = course.set("token")
    assert [people[0].post(work / "attempts", token="one",
                           files=[{"name": "first.py", "text": text}])["number"]
            for text in [WRONG, RIGHT, HALF, RIGHT]] == [1, 2, 3, 2]


def set_people(course, names, **place):
    for name in names:
        course.teacher.post(f"{COURSE}/people", username=name, **place)


def test_a_change_to_the_roster_does_not_undo_the_teachers_moves(course, people):
    ada, bob, cai = people
    set_people(course, ["ada", "bob"], group="Red")
    work = course.set("moves", group_size=2)
    course.teacher.post(work / f"students/{bob.id}/group")
    course.teacher.post(work / f"students/{cai.id}/group", **{"with": ada.id})
    set_people(course, ["cai"], student_id="3")
    work.hand_in(ada, RIGHT)
    assert work.totals() == {"Ada": 10, "Bob": 0, "Cai": 10}
    set_people(course, ["ada", "bob"], group="")


def test_a_group_keeps_the_extension_that_it_has_used(course, people):
    ada, bob, _ = people
    work = course.set("kept", group_size=2, due=from_now(days=-1))
    course.teacher.post(work / f"students/{bob.id}/extension", due=from_now(days=1))
    course.teacher.post(work / f"students/{bob.id}/group", **{"with": ada.id})
    work.hand_in(ada, RIGHT)
    course.teacher.post(work / f"students/{bob.id}/group")
    assert work.totals() == {"Ada": 10, "Bob": 0, "Cai": 0}
    entry = course.teacher.get(f"{COURSE}/log")[0]
    assert entry["student"] == "Ada" and entry["text"].startswith("gave an extension")


def test_an_assistants_attempts_count_for_no_student(course, people):
    ada, bob, cai = people
    work = course.set("roles", group_size=2)
    course.teacher.post(work / f"students/{bob.id}/group", **{"with": ada.id})
    work.hand_in(cai, HALF)
    set_people(course, ["bob", "cai"], role="assistant")
    files = [{"name": "first.py", "text": RIGHT}]
    assert "would count for it" in refusal(bob, work / "attempts", files=files)[1]
    work.hand_in(cai, RIGHT)
    set_people(course, ["bob", "cai"], role="student")
    assert work.totals() == {"Ada": 0, "Bob": 0, "Cai": 5}


def test_a_student_cannot_come_back_with_an_id_that_another_now_has(course, people):
    set_people(course, ["ada"], student_id="7", role="removed")
    set_people(course, ["bob"], student_id="7")
    assert refusal(course.teacher, f"{COURSE}/people", username="ada", role="student") == (
        409, "another student has that id")
    set_people(course, ["ada"], student_id="1", role="student")


def test_a_date_that_cannot_be_shown_is_refused(course):
    work = course.set("far")
    assert refusal(course.teacher, work / "settings", due="9999-12-31T23:59") == (
        400, "due must be after 1970 and before 9999")


def test_a_visible_failure_is_explained_whatever_the_secret_tests_before_it_gave(course, people):
    settings = "solver: solver.py\ntests: {third: {full_feedback: true}}\n"
    work = course.set("explained", FIRST_WORD | {"first/judge.yaml": settings})
    told = []
    for student, source in zip(people, [HALF, HALF + f"assert word != '{MARKER}'\n"]):
        work.hand_in(student, source)
        eventually(lambda: not student.get(work / "attempts/1")["is_explaining"])
        told.append(student.get(work / "attempts/1")["tasks"][0]["explanation"])
    assert told[0] and told[0] == told[1]


def test_visible_tests_that_were_not_run_are_not_said_to_be_passed(course, people):
    settings = "time_limit: 0.2\nmax_timeouts: 1\ntests: {third: {full_feedback: true}}\n"
    work = course.set("given-up", FIRST_WORD | {"first/judge.yaml": settings})
    attempt = work.hand_in(people[0], HALF + f"while word == '{MARKER}': pass\n")
    assert attempt["results"][0]["words"] == "some visible tests were not run"


def test_shown_tests_add_up_to_the_tasks_points_and_need_no_sample(course, people):
    files = {name: text for name, text in FIRST_WORD.items() if "sample" not in name}
    work = course.set("scaled", files | {"first/judge.yaml": "points: 1\nreveal: all\n"})
    [task] = work.hand_in(people[0], HALF)["tasks"]
    assert [test["points"] for test in task["view"]["tests"]] == [
        {"earned": 5, "most": 5}, {"earned": 0, "most": 5}]
    assert "no samples" not in str(course.teacher.get(work / "staff")["warnings"])
    work = course.set("unseen", files | {"first/judge.yaml": "points: 1\n"})
    assert "no samples" in str(course.teacher.get(work / "staff")["warnings"])


def test_an_excused_student_has_no_mark_in_the_csv(course, people):
    work = course.set("excused")
    work.hand_in(people[0], HALF)
    work.mark(course.teacher, people[0], "score", score=None, is_excused=True)
    assert b",,10,no,excused," in course.teacher.ask("GET", work / "report/grades.csv").content


def test_a_new_time_zone_is_logged(course):
    course.teacher.post(f"{COURSE}/settings", time_zone="UTC")
    assert course.teacher.get(f"{COURSE}/log")[0]["text"] == (
        "changed the time zone from America/New_York to UTC")
