"""A course and the world outside: rosters, downloads, gradebooks, the export and judge submit."""

import base64
import csv
import io
import itertools
import re
import time
import zipfile

import pytest

from classes import Course, Link, blackboard_attempt, read_rows, zipped
from courses import FIRST_WORD, HALF, RIGHT, WRONG, SiteAssignment, SiteCourse, from_now
from harness import write_files
from platforms import Blackboard, Canvas, Member, Moodle, groups_csv, table
from serving import PASSWORD, Server, eventually

NUMBERS = itertools.count(2)
LAB = FIRST_WORD | {"assignment.yaml": "title: Lab 1\nproblems: [{problem: first, points: 10}]\n"}
DUE = "2026-03-01T12:00:00"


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

    def set(self, **settings):
        lab = PlatformAssignment(self.teacher, "lab")
        lab.path = f"{self.path}/assignments/lab"
        assert lab.upload(LAB).status == 200
        lab.change(**settings)
        return lab


class PlatformAssignment(SiteAssignment):
    def receive(self, entries, query=""):
        return self.teacher.ask("POST", self / f"download?file=work.zip{query}", zipped(entries),
                                {"Content-Type": "application/octet-stream"}).json

    def marks(self, key="name"):
        def rows():
            return self.teacher.get(self / "marks")["rows"]
        eventually(lambda: all(row["status"] != "waiting" for row in rows()))
        return {row[key]: row["total"] for row in rows()}


def contents(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def untimed(name, feedback):
    return name, re.sub(r"[\d.]+\s*m?s\b", "", feedback.decode()).splitlines()


def warned(reply, *words):
    return any(all(word in warning for word in words) for warning in reply["warnings"])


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
    assert course.import_roster("id,name\n2,Somebody Else\n```\n") == [("refused", "")] * 2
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


@pytest.mark.parametrize("kind, in_groups", [(Canvas, True), (Moodle, False), (Moodle, True),
                                             (Blackboard, True)])
def test_a_download_is_marked_as_judge_grade_marks_it(judge, site, tmp_path, kind, in_groups):
    base = next(NUMBERS) * 100
    red, blue = ["Red", "Blue 2"] if in_groups else ["", ""]
    people = [Member(base + 1, f"A{base}", "Byron", red, {"first.py": RIGHT, "notes.pdf": "%PDF"}),
              Member(base + 2, f"B{base}", "Chen", red),
              Member(base + 3, "Cy", "Diaz", blue, {"work.zip": zipped({"first.py": HALF})}),
              Member(base + 4, "Cy", "Diaz", "Green" if in_groups else "", {"first.py": WRONG})]
    platform = kind(people)
    groups = groups_csv(people).replace("id,", "student id,")
    by_hand = Course(judge, tmp_path).write({f"lab/{name}": LAB[name] for name in LAB})
    by_hand.write({"sheet.csv": platform.sheet(), "groups.csv": groups})
    by_hand.receive(platform.download())
    needs_groups = in_groups and kind is not Moodle
    by_hand.grade("--sheet", "sheet.csv", *["--groups", "groups.csv"] * needs_groups)

    course = NewCourse(site)
    course.import_roster(platform.sheet())
    if needs_groups:
        assert {status for status, _ in course.import_roster(groups)} == {"enrolled"}
    lab = course.set(group_size=2 if in_groups else 1)
    reply = lab.receive(platform.download())
    assert (reply["is_stored"], reply["new_attempt_count"], reply["warnings"]) == (True, 3, [])
    assert lab.receive(platform.download())["new_attempt_count"] == 0
    marks = lab.marks("id")
    assert [marks[id] for id in sorted(marks)] == [10, 10 if in_groups else 0, 5, 0]
    filled = send(site.teacher, lab / "gradebook", platform.sheet())
    assert base64.b64decode(filled["base64"]) == (by_hand.out / "gradebook.csv").read_bytes()
    assert site.teacher.ask(
        "GET", lab / f"attempts/1/files/notes.pdf?student={min(marks)}").content == b"%PDF"
    if kind in (Canvas, Moodle):
        ours = site.teacher.ask("GET", lab / "report/feedback.zip").content
        ours, theirs = [platform.import_feedback(archive)
                        for archive in [io.BytesIO(ours), by_hand.out / "feedback.zip"]]
        assert ours.keys() == theirs.keys()
        assert untimed(*ours[base + 1]) == untimed(*theirs[base + 1])


def test_late_work_is_named_if_there_is_no_due_date(site):
    course = NewCourse(site)
    sheet = Canvas([Member(71, "Gil", "Ives")]).sheet()
    course.import_roster(sheet)
    lab = course.set()
    assert warned(lab.receive({"ivesgil_LATE_71_1_first.py": RIGHT}), "due date", "Ives, Gil")
    assert lab.marks() == {"Ives, Gil": 10}
    assert warned(send(site.teacher, lab / "gradebook", sheet), "due date", "Ives, Gil")


def test_work_of_unknown_owners_is_never_given_to_a_student(site):
    course = NewCourse(site)
    course.import_roster(Canvas([Member(61, "Di", "Fox"), Member(62, "Ed", "Gray")]).sheet())
    lab = course.set(due=DUE)
    entries = {"foxdi_LATE_61_1_first.py": RIGHT, "grayed_77_2_first.py": RIGHT,
               "hillflo_63_3_first.py": HALF, "hillflo_63_4_key.py": Link("first.py"),
               "studenttest_99_5_first.py": RIGHT, "stray.py": RIGHT}
    wrapped = {"submissions.zip": zipped(entries)}
    reply = lab.receive(wrapped)
    assert (reply["is_stored"], reply["unknown"]) == (False, ["grayed (77)", "hillflo (63)"])
    assert lab.marks() == {"Fox, Di": 0, "Gray, Ed": 0}
    reply = lab.receive(wrapped, "&enrol=true")
    assert (reply["is_stored"], reply["unknown"]) == (True, ["grayed (77)"])
    assert warned(reply, "stray.py") and warned(reply, "gives 0", "Fox, Di")
    assert lab.marks() == {"Fox, Di": 0, "Gray, Ed": None, "hillflo": None}

    lab.change(late={"flat_percent": 0, "daily_percent": 10, "max_days": 5, "grace_minutes": 0})
    assert send(site.teacher, lab / "times", "id,submitted\n61,2026-03-03 11:00\n")["count"] == 1
    assert lab.marks()["Fox, Di"] == 8
    other = Canvas([Member(71, "Di", "Fox"), Member(62, "Ed", "Gray")])
    filled = send(site.teacher, lab / "gradebook", other.sheet())
    assert b",8" not in base64.b64decode(filled["base64"])
    assert warned(filled, "no student", "(71)") and warned(filled, "not in the sheet", "(61)")
    assert warned(filled, "needs a look", "Gray")


def test_a_later_download_adds_attempts_and_keeps_marks_by_hand(site):
    course = NewCourse(site)
    course.import_roster("username,name\nbb1,Gus Ito\n")
    lab = course.set()
    early, late = [blackboard_attempt("bb1", f"2026-03-0{day}-10-00-00", {"first.py": source})
                   for day, source in [(1, WRONG), (2, HALF)]]
    older = blackboard_attempt("bb1", "2026-02-01-10-00-00", {"first.py": RIGHT})
    lab.receive(early)
    gus = Member(*lab.marks("id"), "Gus", "Ito")
    lab.mark(site.teacher, gus, f"items/{lab.add_item('Neat', 2)}", applies=True)
    assert lab.receive(early | late)["new_attempt_count"] == 1
    assert warned(lab.receive(older), "Gus Ito", "older")
    assert lab.marks() == {"Gus Ito": 7}
    assert "from Blackboard" in lab.receive({"ito_1_1_first.py": RIGHT})["message"]


def test_a_group_with_several_works_is_in_doubt_until_one_is_left(site):
    course = NewCourse(site)
    course.import_roster("username,name,group\nnia,Nia Orr,Red\nola,Ola Paz,Red\n")
    lab = course.set(group_size=2)
    for _ in range(2):
        reply = lab.receive({"Red/first.py": RIGHT, "nia/first.py": HALF})
        assert warned(reply, "Red", "keep only the one")
        assert lab.marks() == {"Nia Orr": None, "Ola Paz": None}
    assert warned(lab.receive({"Red/first.py": RIGHT}), "no longer in doubt", "Nia Orr")
    assert lab.marks() == {"Nia Orr": 10, "Ola Paz": 10}
    lab.receive({"Red/first.py": RIGHT, "Nia Orr (2)/first.py": HALF}, "&enrol=true")
    assert lab.marks() == {"Nia Orr": None, "Ola Paz": None}


def test_a_part_of_a_download_settles_no_doubt_about_missing_work(site):
    course = NewCourse(site)
    course.import_roster("username\npia\nquy\nrex\n")
    lab = course.set()
    pia, quy = [blackboard_attempt(name, "2026-03-01-10-00-00", {"first.py": source})
                for name, source in [("pia", RIGHT), ("quy", HALF)]]
    lab.receive(pia | {"stray.py": RIGHT})
    lab.receive(quy)
    assert lab.marks() == {"pia": 10, "quy": 5, "rex": None}
    reply = lab.receive(pia | quy)
    assert warned(reply, "gets 0", "rex") and lab.marks()["rex"] == 0


def test_moodles_worksheet_gives_times_and_extensions(site):
    def worksheet(first_id, *rows):
        return table([["Identifier", "Full name", "Email address", "Status", "Grade",
                       "Maximum Grade", "Grade can be changed", "Last modified (submission)",
                       "Last modified (grade)"],
                      *([f"Participant {id}", name, f"{name[:3]}@m.example", status, "", "10.00",
                         "Yes", time, "-"]
                        for id, (name, status, time) in enumerate(rows, first_id))])

    late = "Monday, 2 March 2026, 9:00 AM"
    rows = [("Hal Jay", "", late), ("Ivy Kim", f"Extension granted until: {late}", late),
            ("Jon Lau", "", late)]
    course = NewCourse(site)
    course.import_roster(worksheet(1, *rows))
    lab = course.set(due=DUE, late={"flat_percent": 50, "daily_percent": 0, "max_days": None,
                                    "grace_minutes": 0})
    work = {"first.py": RIGHT}
    download = Moodle([Member(2, "Hal", "Jay", "", work),
                       Member(3, "Ivy", "Kim", "", work)]).download()
    assert warned(lab.receive(download), "times of submission", "Hal Jay")
    assert send(site.teacher, lab / "times", worksheet(2, *rows))["count"] == 2
    lab.receive(download)
    assert lab.marks() == {"Hal Jay": 5, "Ivy Kim": 10, "Jon Lau": None}

    def fill(*rows):
        filled = send(site.teacher, lab / "gradebook", worksheet(2, *rows))
        sheet = csv.DictReader(io.StringIO(base64.b64decode(filled["base64"]).decode()))
        return filled, [row["Grade"] for row in sheet]

    course.import_roster("name\nKit Moe\n")
    running = ("Kit Moe", "Extension granted until: Monday, 2 March 2099, 9:00 AM", "-")
    filled, grades = fill(*rows, running)
    assert grades == ["5", "10", "", ""] and warned(filled, "no mark", "Kit Moe")
    assert not warned(filled, "late penalty")
    filled, _ = fill(("Hal Jay", *rows[1][1:]), ("Ivy Kim", "", "Tuesday, 3 March 2026, 9:00 AM"))
    assert warned(filled, "late penalty", "upload it as the times", "Hal Jay", "Ivy Kim")


def test_judge_grade_gives_the_same_totals_from_an_export(judge, site, tmp_path):
    kay, lou, max, ned = [site.enrol(name) for name in ["kay", "lou", "max", "ned"]]
    two = FIRST_WORD | {"assignment.yaml": "problems: [{problem: first, points: 10},\n"
                                           "  {problem: first, name: second, points: 4}]\n"}
    work = site.set("two", two, title='Two: "words"', due=from_now(hours=-1), hand_points=3,
                    group_size=2, best_counts=True,
                    late={"flat_percent": 0, "daily_percent": 10, "max_days": 2,
                          "grace_minutes": 5})
    site.teacher.post(work / f"students/{lou.id}/group", **{"with": kay.id})
    site.teacher.post(work / f"students/{max.id}/extension", due=from_now(hours=1))
    work.hand_in(kay, {"first.py": RIGHT, "second.py": WRONG})
    work.hand_in(lou, {"first.py": HALF, "second.py": RIGHT})
    work.hand_in(max, {"first.py": HALF, "second.py": WRONG, "c:notes.txt": "x"})
    work.mark(site.teacher, kay, f"items/{work.add_item('=Neat', 2)}", applies=True)
    work.mark(site.teacher, max, "comments", text="7")
    work.mark(site.teacher, ned, "score", score=1.5, is_excused=False)
    totals = {name: total for name, total in work.totals().items() if total}
    assert totals == {"Kay": 14.4, "Lou": 14.4, "Max": 5, "Ned": 1.5}
    assert "on this site" in PlatformAssignment(site.teacher, "two").receive(
        {"kay/first.py": RIGHT})["message"]

    files = contents(site.teacher.ask("GET", "/ui/courses/cs1/export").content)
    assert not [name for name in files if ":" in name or "/." in name]
    folder = write_files(tmp_path, files) / "cs1/assignments/two"
    command = files["cs1/README.txt"].decode().splitlines()[-1].split()[1:]
    result = judge(*command, "--no-explain", cwd=folder)
    assert result.status == 0, result.stderr
    for name in ["grades", "report"]:
        assert totals == {row["student"]: float(row["score"])
                          for row in read_rows(folder / name / "grades.csv") if float(row["score"])}
    assert sorted(path.read_text() for path in folder.glob("attempts/*/*/first.py")) == sorted(
        [RIGHT, HALF, HALF])
    assert read_rows(folder / "rubric.csv")[0]["text"] == "'=Neat"


def test_judge_submit_hands_in_to_an_assignment(judge, site, tmp_path):
    pat, work = site.enrol("pat"), site.set("sent", max_attempts=2)
    write_files(tmp_path, {".netrc": f'machine 127.0.0.1 login pat password "{PASSWORD}"\n',
                           "mine/first.py": HALF, "mine/.git/HEAD": "x", "first.py": WRONG})

    def submit(page, *arguments):
        return judge("submit", "--url", site.server.url + page, *arguments, cwd=tmp_path,
                     env={"HOME": str(tmp_path)}, helper="judge-contest", timeout=60)

    passed = submit("/#/course/cs1/a/sent", "mine")
    (listed,) = pat.get(work.path)["attempts"]
    assert (passed.status, listed["file_names"]) == (0, ["first.py"]), passed.stderr
    assert listed["receipt"] in passed.stdout and "first: passed the visible tests" in passed.stdout
    assert "Test sample" in passed.stdout and "third" not in passed.stdout
    named = ["--course", "cs1", "--assignment", "sent", "--json", "first.py"]
    failed, refused = submit("", *named), submit("", *named)
    assert (failed.status, failed.lines[0]["number"], failed.lines[0]["results"][0]["code"]) == (
        1, 2, "WA")
    assert refused.status == 2 and "limit on attempts" in refused.stderr
    assert "--assignment" in submit("/#/course/cs1", "first.py").stderr
