"""Every route for courses, tried in every role and phase: who is let in, and what they are shown.

Work, marks and comments are there from the first phase, so that any route could give them away.
"""

import base64
import io
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

import pytest

from classes import zipped
from courses import COURSE, FIRST_WORD, RIGHT, SOLUTION_MARK, ZONE, SiteCourse, from_now
from platforms import Canvas, Member
from routes import fill, routes_in_the_source
from serving import COLLECTIONS, MARKER, PASSWORD, WRONG, Client, Server, eventually, make_site

# In the last, the marks are released while the extension of the student's group runs.
PHASES = UNPUBLISHED, NOT_OPEN, OPEN, PAST_DUE, RELEASED, EXTENDED = range(6)
GROUP = ["student", "teammate"]
STUDENTS = [*GROUP, "other"]
TEACHER = ["teacher"]
STAFF = ["assistant", *TEACHER]
IN_COURSE = [*STUDENTS, *STAFF]
# The outsider is a student of another course, and the stranger is an assistant there.
ACCOUNTS = ["outsider", "removed", "stranger", *IN_COURSE]
TOTALS = {"student": 7.25, "teammate": 6.75, "other": 3.25}
FILES = {name: text for name, text in FIRST_WORD.items() if name != "first/problem.md"} | {
    "assignment.yaml": "title: TitleMark\nproblems: [{problem: first, points: 10}]\n",
    "first/statement/problem.en.md": "The StatementMark, with [a note](note.txt).\n",
    "first/statement/note.txt": "The NoteMark\n",
    "first/attachments/tool.py": "# The AttachmentMark\n"}
FORM = {"title": "Word", "statement": "Print it.", "language": "python3", "points": 1,
        "solution": RIGHT, "inputs": [{"text": "a b", "is_example": True}]}
CANVAS = Canvas([Member(71, "New", "Comer", "", {"first.py": RIGHT})])


class School:
    """`work` is the assignment that is visited. `ids` has those of its hand marks, by whose."""

    def __init__(self, server):
        self.server, self.course = server, SiteCourse(server, name="CourseMark")
        elsewhere = SiteCourse(server, "cs2", "ElsewhereMark")
        self.clients = {"visitor": Client(server), "teacher": self.course.teacher}
        for role in [*STUDENTS, "removed"]:
            self.clients[role] = self.course.enrol(f"{role}name")
        self.clients |= {"assistant": self.course.enrol("assistantname", "assistant"),
                         "outsider": elsewhere.enrol("outsidername"),
                         "stranger": elsewhere.enrol("strangername", "assistant")}
        student, teammate, other = (self.clients[role] for role in STUDENTS)
        work = self.work = self.course.set("words", FILES, group_size=2)
        student.post(work / "group", action="create", name="GroupMark")
        self.group_code = student.get(work.path)["group"]["join_code"]
        teammate.post(work / "group", action="join", code=self.group_code)
        for role in ["student", "other", "other", "removed"]:
            number = work.hand_in(self.clients[role],
                                  {f"{role}.py": f"{WRONG}# {role}Source\n"})["number"]
            path = work / f"students/{self.clients[role].id}/attempts/{number}"
            eventually(lambda: not self.course.teacher.get(path)["is_explaining"])
        self.ids = {role: self.mark(work, self.clients[role], role)
                    for role in ["student", "other"]}
        for role, total in TOTALS.items():
            work.mark(self.course.teacher, self.clients[role], "score", score=total)
        self.course.teacher.post(f"{COURSE}/people", username="removedname", role="removed")
        draft = self.course.set("draft", title="DraftMark")
        self.ids["draft"] = self.mark(draft, student, "draft")
        draft.change(is_published=False)
        self.ids["elsewhere"] = self.mark(elsewhere.set("words"), self.clients["outsider"], "far")

    def mark(self, work, student, whose):
        marker = self.clients["stranger" if whose == "far" else "assistant"]
        item = work.add_item(f"{whose}Item", -1)
        work.mark(marker, student, f"items/{item}", applies=True)
        marks = work.mark(marker, student, "comments", text=f"{whose}Comment")["marks"]
        work.release()
        student.post(work / "regrades", text=f"{whose}Request")
        work.teacher.post(work / "release", is_released=False)
        return {"item": item, "comment": marks["comments"][0]["id"],
                "regrade": student.get(work.path)["regrades"][0]["id"]}

    def enter(self, phase):
        work = self.work
        work.teacher.post(work / "release", is_released=phase >= RELEASED, shows_solution=True)
        work.change(is_published=phase > UNPUBLISHED,
                    opens=from_now(hours=1) if phase == NOT_OPEN else "",
                    due=from_now(days=1 if phase <= OPEN else -1))
        work.teacher.post(work / f"students/{self.clients['student'].id}/extension",
                          due=from_now(days=2) if phase == EXTENDED else "")

    def dump(self):
        with closing(sqlite3.connect(self.server.folder / "site.db")) as database:
            tables = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
            return {name: database.execute(f"SELECT * FROM {name}").fetchall()
                    for name, in tables.fetchall()}


@pytest.fixture(scope="module")
def school(judge, temp_root):
    with Server(judge, make_site(temp_root / "school")) as server:
        yield School(server)


def sheet(text):
    return {"name": "sheet.csv", "base64": base64.b64encode(text.encode()).decode()}


def is_released(role, phase):
    return phase == RELEASED or (phase == EXTENDED and role not in GROUP)


@dataclass
class Visit:
    """Whoever is to be refused sends `body`, which would act. The others send an empty one."""
    method: str
    pattern: str
    path: str
    audience: list
    status: object  # for the audience: a number, {role: number}, or None if nothing is harmless
    body: object
    refusals: dict  # for those of the audience who may not at present

    def find_refusal(self, role, phase):
        if role == "visitor":
            return 401
        if role not in IN_COURSE and self.path.startswith(COURSE):
            return 404
        is_hidden = role in STUDENTS and phase < OPEN and "/assignments/" in self.path
        if is_hidden and (role in self.audience or "?student" in self.path):
            return 404
        return self.refusals.get(role) if role in self.audience else 403


def visits(school, phase):
    """In an order in which every body can act."""
    student, other = (school.clients[role].id for role in ["student", "other"])
    ids, table = school.ids["other"], []

    def visit(route, audience, status, *parts, body=None, refusals=(), assignment="words"):
        method, rest = route.split()
        pattern = rest.replace("A", "C/assignments/*", rest[0] == "A")
        pattern = pattern.replace("C", "/ui/courses/*", pattern[0] == "C")
        path = fill(pattern, *["cs1", assignment][:"/CA".index(rest[0])], *parts)
        table.append(Visit(method, pattern.split("?")[0], path, audience, status, body,
                           dict(refusals)))

    def only_for(roles):
        return {role: 200 if role in roles else 404 for role in IN_COURSE}

    visit("GET /ui/courses", ACCOUNTS, 200)
    for route in ["C", "C/totals", "A"]:
        visit(f"GET {route}", IN_COURSE, 200)
    visit("GET A/tasks/*/files/**", IN_COURSE, 200, 0, "note.txt")
    visit("GET A/tasks/*/attachments/**", IN_COURSE, 200, 0, "tool.py")
    for kind in ["files", "attachments"]:
        for place, name in [(0, "hidden.in"), (0, "../hidden.in"), (0, "solver.py"), (1, "a")]:
            visit(f"GET A/tasks/*/{kind}/**", IN_COURSE, 404, place, name)
    visit("GET A/attempts/*", IN_COURSE, only_for(STUDENTS), 1)
    visit("GET A/attempts/*", IN_COURSE, only_for(["other"]), 2)
    visit("GET A/attempts/*/files/**", IN_COURSE, only_for(GROUP), 1, "student.py")
    visit("GET A/attempts/*/files/**", IN_COURSE, only_for(["other"]), 1, "other.py")
    for member in [student, other]:
        for route in ["A?student=*", "A/attempts/*?student=*"]:
            visit(f"GET {route}", STAFF, 200, *[1] * ("attempts" in route), member)
        visit("GET A/students/*", STAFF, 200, member)
    visit("GET A/attempts/*/files/**?student=*", STAFF, 200, 1, "other.py", other)
    visit("GET A/students/*/attempts/*", STAFF, 200, other, 2)
    for route in ["C/people", "C/log", "C/totals.csv", "A/staff", "A/marks", "A/rubric",
                  "A/regrades"]:
        visit(f"GET {route}", STAFF, 200)
    for name, status in [("index.html", 200), ("feedback/othername.html", 200),
                         ("../../../site.db", 404)]:
        visit("GET A/report/**", STAFF, status, name)
    visit("GET C/export", TEACHER, 200)
    visit("GET A/correction", TEACHER, 404)

    may_hand_in = STUDENTS if phase == OPEN else GROUP if phase == EXTENDED else []
    visit("POST A/group", IN_COURSE, 400, body={"action": "create", "name": "Alone"},
          refusals={role: 409 for role in IN_COURSE if role in STAFF or phase != OPEN})
    visit("POST A/attempts", IN_COURSE, 400, body={"files": [{"name": "a.py", "text": RIGHT}]},
          refusals={role: 403 for role in STUDENTS if role not in may_hand_in})
    visit("POST A/next", STAFF, 200, body={"after": None})
    visit("POST A/rubric", STAFF, 400, body={"text": "New", "points": 1})
    change = {"revision": 1000}
    visit("POST A/students/*/items/*", STAFF, 400, other, ids["item"],
          body=change | {"applies": False})
    visit("POST A/students/*/comments", STAFF, 400, other, body=change | {"text": "New"})
    visit("POST A/students/*/comments/*", STAFF, 400, other, ids["comment"],
          body=change | {"text": ""})
    visit("POST A/students/*/score", STAFF, 400, student, body=change | {"score": 10})
    visit("POST A/students/*/done", STAFF, 400, student, body=change | {"is_marked": True})
    visit("POST A/alike", STAFF, 400, body={"students": [student], "text": "New"})
    visit("POST A/rubric/*", STAFF, 409, ids["item"],
          body={"text": "New", "points": 5, "revision": 0})
    visit("POST A/rubric/*/delete", STAFF, 409, school.ids["student"]["item"], body={"revision": 0})
    visit("POST A/regrades/*", STAFF, 400, ids["regrade"], body={"answer": "Yes"})
    visit("POST A/students/*/extension", TEACHER, 400, student, body={"due": from_now(days=9)})
    visit("POST A/students/*/group", TEACHER, None, student, body={"with": None})
    visit("POST A/settings", TEACHER, 200, body={"max_attempts": 9})
    visit("POST A/rejudge", TEACHER, 200, body={})
    visit("POST A/release", TEACHER, None, body={"is_released": True})
    visit("POST A/regrades", IN_COURSE, 400, body={"text": "Please"},
          refusals={role: 409 for role in IN_COURSE
                    if role in STAFF or not is_released(role, phase)})
    visit("POST C/roster", TEACHER, 400, body=sheet(CANVAS.sheet()))
    visit("POST A/gradebook", STAFF, 400, body=sheet(CANVAS.sheet()) | {"column": "Lab 1"})
    visit("POST A/download?file=a.zip", TEACHER, 400, body=zipped(CANVAS.download()),
          assignment="draft")
    visit("POST A/times", TEACHER, 409, body=sheet("id,submitted\n71,2026-03-03 11:00\n"),
          assignment="draft")
    visit("POST A/upload?file=a.zip&replace=true", TEACHER, 400, body=zipped(FIRST_WORD))
    visit("POST A/correction", TEACHER, 400, body={"accept": False})
    visit("POST A/library?replace=true", TEACHER, 400, body={"problems": [{"id": "second"}]})
    visit("POST A/form?replace=true", TEACHER, 400, body=FORM)
    visit("POST C/answers", TEACHER, 400, body=FORM)
    visit("POST A/reload", TEACHER, 404)
    visit("POST C/folders", TEACHER, 200, body={})
    visit("POST C/people", TEACHER, 404, body={"username": "studentname", "role": "assistant"})
    visit("POST /ui/course-join", ACCOUNTS, 404, body={"code": school.course.code},
          refusals={"removed": 403})
    visit("POST C/settings", TEACHER, 200, body={"join_code": "off"})
    visit("POST /ui/courses", TEACHER, 400, body={"id": "cs3", "name": "New", "time_zone": ZONE})
    visit("POST A/delete", TEACHER, 400, body={"id": "words"})
    visit("POST C/delete", TEACHER, 400, body={"id": "cs1"})
    return table


def fetch(client, method, path, body=None):
    """The status, and all that can be read in the reply."""
    headers = {"Content-Type": "application/octet-stream"} if isinstance(body, bytes) else {}
    reply = client.ask(method, path, (body or {}) if method == "POST" else None, headers)
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    content = reply.content
    if reply.headers["Content-Type"] == "application/zip":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    return reply.status, content.decode(errors="replace")


def walk(school, phase, role):
    """Checks each status and that no refusal changed anything. Returns all that was given."""
    asked = []
    for visit in visits(school, phase):
        if refusal := visit.find_refusal(role, phase):
            asked.append((refusal, visit, visit.body))
        elif status := visit.status[role] if isinstance(visit.status, dict) else visit.status:
            asked.append((status, visit, b"no zip" if isinstance(visit.body, bytes) else {}))
    seen, before = "", school.dump()
    for may_act in [False, True]:
        for expected, visit, body in asked:
            writes = visit.method == "POST" or visit.path.endswith("/export")  # that is logged
            if may_act == (expected == 200 and writes):
                status, text = fetch(school.clients[role], visit.method, visit.path, body)
                assert status == expected, (phase, role, visit.method, visit.path, text)
                seen += text
        assert may_act or school.dump() == before, (phase, role)
    return seen


def may_see(school, phase, role):
    is_staff = role in STAFF
    reads = is_staff or (role in STUDENTS and phase >= OPEN)
    has_marks = is_staff or (role in STUDENTS and is_released(role, phase))
    marks = dict.fromkeys(["TitleMark", "StatementMark", "NoteMark", "AttachmentMark"], reads)
    marks |= dict.fromkeys([MARKER, "DraftMark", "removedname", "assistantname"], is_staff)
    marks |= dict.fromkeys(["outsidername", "strangername", "farItem", "farComment", "farRequest",
                            PASSWORD, "argon2"], False)
    for whose, party in [("student", GROUP), ("other", ["other"])]:
        is_party = is_staff or role in party
        marks |= {f"{whose}Source": is_party and reads,
                  f"{whose}Item": is_party and has_marks,
                  f"{whose}Comment": is_party and has_marks,
                  f"{whose}Request": is_staff or (role == whose and reads)}
        marks |= {f"{each}name": role == each or (is_party and reads) for each in party}
    marks |= {f'"total":{total}': is_staff or (role == whose and has_marks)
              for whose, total in TOTALS.items()}
    marks |= dict.fromkeys(["GroupMark", school.group_code], reads and role != "other")
    if not is_staff:
        marks |= dict.fromkeys(["removedSource", "draftItem", "draftComment"], False)
        marks[SOLUTION_MARK] = has_marks
    return marks | {
        "CourseMark": role in IN_COURSE,
        "ElsewhereMark": role in ["outsider", "stranger", "teacher"],
        school.course.code: role == "teacher",
        '"code":"WA"': has_marks,  # every program passes the sample and fails the secret tests
        '"score":0': has_marks,
    }


def test_the_table_has_every_route(school):
    assert {(each.method, each.pattern) for each in visits(school, OPEN)} == routes_in_the_source(
        of_courses=True)


@pytest.mark.parametrize("phase", PHASES)
def test_every_route_in_every_role(school, phase):
    school.enter(phase)
    for role in ["visitor", *ACCOUNTS]:
        seen, expected = walk(school, phase, role).lower(), may_see(school, phase, role)
        assert {mark: mark.lower() in seen for mark in expected} == expected, role


def test_an_id_from_elsewhere_is_refused(school):
    school.enter(RELEASED)
    work, own, before = school.work, school.ids["student"], school.dump()
    student = school.clients["student"].id
    change = {"revision": 1000, "text": "New", "points": 1, "applies": True, "answer": "Yes",
              "score": 1, "is_marked": True, "due": from_now(days=9)}
    asked = [(f"students/{student}/comments/{school.ids['other']['comment']}", change, 404),
             (f"students/{student}/comments", change | {"attempt": 1, "file": "other.py",
                                                        "line": 1}, 400),
             (f"students/{student}/attempts/2", None, 404)]
    for ids in [school.ids["draft"], school.ids["elsewhere"]]:
        asked += [(f"rubric/{ids['item']}", change | {"revision": 0}, 409),
                  (f"rubric/{ids['item']}/delete", {"revision": 0}, 409),
                  (f"students/{student}/items/{ids['item']}", change, 409),
                  ("alike", {"students": [student], "text": "New", "item": ids["item"]}, 409),
                  (f"students/{student}/comments/{ids['comment']}", change, 404),
                  (f"regrades/{ids['regrade']}", change, 409)]
    for member in [0, -1, *(school.clients[role].id
                            for role in ["outsider", "stranger", "removed", "assistant"])]:
        asked += [(f"students/{member}/{rest}", change, 404) for rest in [
            f"items/{own['item']}", "comments", "score", "done", "extension", "group"]]
        asked += [(rest, None, 404) for rest in [
            f"students/{member}", f"students/{member}/attempts/1", f"?student={member}",
            f"attempts/1?student={member}", f"attempts/1/files/removed.py?student={member}"]]
        asked += [("alike", {"students": [student, member], "text": "New"}, 404)]
        asked += [(f"students/{student}/group", {"with": member}, 404)] * (member != 0)
    for rest, body, expected in asked:
        status, text = fetch(work.teacher, "POST" if body else "GET", work / rest, body)
        assert status == expected and "name" not in text, (rest, body, text)
    assert school.dump() == before


def test_the_rest_of_the_site_names_nobody_for_being_in_a_course(school):
    """Not even after they have looked around. One who submits to a contest is on its board."""
    school.course.teacher.within("one").post("/ui/host/start")
    school.course.teacher.post("/ui/host/library/second/open")
    patterns = [path for method, path in routes_in_the_source(of_courses=False)
                if method == "GET" and path != "/ui/events"]
    names = [f"{role}name" for role in ACCOUNTS]

    def look_around(role):
        paths = set()
        for contest, problem in [("one", "first"), ("two", "second"), ("library", "second")]:
            paths |= {f"/contests/{contest}{fill(each, problem)}" for each in patterns
                      if each.startswith("/ui/")}
            paths |= {fill(each, contest, name, "othername") + "?stream=false"
                      for each in patterns for name in [*COLLECTIONS, "accounts"]
                      if each.startswith("/api") or "*" not in each}
        seen = "".join(fetch(school.clients[role], "GET", path)[1] for path in paths).lower()
        return [name for name in names if name in seen]

    assert look_around("other") == ["othername"]
    assert look_around("student") == ["studentname"]
    school.clients["other"].within("one").submit(RIGHT)
    assert look_around("visitor") == ["othername"]


def test_one_who_guesses_at_join_codes_is_stopped_and_no_right_code_counts(school):
    def join(code):
        return fetch(guesser, "POST", "/ui/course-join", {"code": code})[0]

    guesser, right = school.server.sign_up("guesser"), school.course.code
    assert {join(f"guess{number}") for number in range(59)} == {404}
    with ThreadPoolExecutor(20) as pool:
        assert set(pool.map(join, [right] * 40)) == {200}
    assert [join(code) for code in ["guess", "guess", right]] == [404, 429, 429]


def test_each_body_that_was_refused_acts_for_the_lowest_role_that_is_let_in(school):
    """This comes last, since it ends by deleting the course."""
    school.enter(OPEN)
    for visit in visits(school, OPEN):
        if visit.body is not None:
            role = {"/group": "other", "/regrades": "teammate"}.get(
                visit.path.removeprefix(school.work.path), visit.audience[0])
            if visit.path.endswith("/regrades"):
                school.enter(RELEASED)
            status, text = fetch(school.clients[role], visit.method, visit.path, visit.body)
            assert status == 200, (role, visit.path, text)
