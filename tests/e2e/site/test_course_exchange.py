"""A course and the world outside: rosters, downloads, gradebooks, the export and judge submit."""

import base64
import itertools
import time

import pytest

from courses import SiteCourse
from harness import write_files
from platforms import Canvas, Member, Moodle, table
from serving import Server

NUMBERS = itertools.count(2)


@pytest.fixture(scope="module")
def site(judge, temp_root):
    club = write_files(temp_root / "exchange-club", {"site.yaml": "name: School\nsignup: false\n"})
    with Server(judge, club) as server:
        yield SiteCourse(server)


def send(client, path, text, **more):
    return client.post(path, name="sheet.csv", base64=base64.b64encode(text.encode()).decode(),
                       **more)


class NewCourse:
    def __init__(self, site):
        self.teacher, name = site.teacher, f"cs{next(NUMBERS)}"
        self.path = f"/ui/courses/{name}"
        self.teacher.post("/ui/courses", id=name, name=name, time_zone="UTC")

    def get(self, rest):
        return self.teacher.get(f"{self.path}/{rest}")

    def import_roster(self, text, dry_run=False):
        reply = send(self.teacher, f"{self.path}/roster", text, dry_run=dry_run)
        return [(row["status"], row["username"]) for row in reply["rows"]]


def test_a_roster_finds_accounts_only_by_login_and_can_be_imported_again(site):
    course = NewCourse(site)
    for username in ["u1", "Ann"]:
        site.enrol(username)
    people = [Member(1, "Uma", "One"), Member(2, "Ann", "Lee"), Member(3, "Ann", "Lee"),
              Member(4, "Tom", "Gone")]
    sheet = Canvas(people).sheet()
    first = [("member", "u1"), ("new", "u2"), ("new", "u3"), ("new", "u4")]
    assert (course.import_roster(sheet, dry_run=True), course.get("people")) == (first, [])
    assert course.import_roster(sheet) == first
    for username, role in [("u1", "assistant"), ("u4", "removed")]:
        course.teacher.post(f"{course.path}/people", username=username, role=role)
    before = course.get("people"), course.get("log")
    assert [(each["name"], each["student_id"], each["has_password"]) for each in before[0]] == [
        ("Gone, Tom", "4", False), ("Lee, Ann", "2", False), ("Lee, Ann (2)", "3", False),
        ("U1", "1", True)]
    assert course.import_roster(sheet) == [
        ("enrolled", "u1"), ("enrolled", "u2"), ("enrolled", "u3"), ("refused", "")]
    assert course.import_roster("id,name\n2,Somebody Else\n") == [("refused", "")]
    assert (course.get("people"), course.get("log")) == before


@pytest.mark.parametrize("sheet, usernames", [
    ("name\nAnn\nJo Wu\nJo Wu\n", ["ann.2", "jo.wu", "jo.wu.2"]),
    ("email\nkim@a.example\nkim@b.example\n", ["kim@a.example", "kim@b.example"]),
    (Moodle([Member(7, "Mo", "Li"), Member(8, "Mo", "Li")]).sheet(), ["mo.li", "mo.li.2"])],
    ids=["names", "addresses", "moodle"])
def test_a_roster_without_ids(site, sheet, usernames):
    course = NewCourse(site)
    if "ann.2" in usernames:
        NewCourse(site).import_roster("login\nann\n")
    assert course.import_roster(sheet) == [("new", name) for name in usernames]
    assert course.import_roster(sheet) == [("enrolled", name) for name in usernames]
    assert {person["student_id"] for person in course.get("people")} == {""}


def test_a_large_roster(site):
    course, start = NewCourse(site), time.monotonic()
    sheet = table([["id", "name", "group"],
                   *([5000 + n, f"Student {n % 900}", f"g{n // 3}"] for n in range(1000))])
    assert {status for status, _ in course.import_roster(sheet)} == {"new"}
    assert {status for status, _ in course.import_roster(sheet)} == {"enrolled"}
    assert len({person["group"] for person in course.get("people")}) == 334
    assert time.monotonic() - start < 30
