"""A course on a site, as its teacher and its students use it through the pages' routes."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from classes import zipped
from serving import MARKER, PASSWORD, Client, eventually

ZONE = "America/New_York"
COURSE = "/ui/courses/cs1"
SOLUTION_MARK = "SolutionMark"
RIGHT = "print(input().split()[0])\n"
HALF = "word = input().split()[0]\nprint(word if word != 'third' else '')\n"
WRONG = "print('nothing')\n"

# Print the first word. It is worth 10: 5 for each of two secret tests, one of which holds MARKER.
FIRST_WORD = {
    "first/judge.yaml": "solver: solver.py\npoints: 1\ntests: {sample: {points: 0}}\n",
    "first/solver.py": f"# {SOLUTION_MARK}\n{RIGHT}",
    "first/problem.md": "# First word\n\nPrint the first word.\n",
    "first/sample.in": "plain 1\n", "first/sample.ans": "plain\n",
    "first/hidden.in": f"{MARKER} 2\n", "first/hidden.ans": f"{MARKER}\n",
    "first/third.in": "third 3\n", "first/third.ans": "third\n",
    "assignment.yaml": "title: Words\nproblems: [{problem: first, points: 10}]\n"}


def from_now(**span):
    """A time as the pages' forms have it."""
    return (datetime.now(ZoneInfo(ZONE)) + timedelta(**span)).isoformat(timespec="seconds")


def refusal(client, path, **body):
    reply = client.ask("POST", path, body)
    assert reply.status != 200, reply
    return reply.status, reply.json["message"]


class SiteCourse:
    """A course with a join code."""

    def __init__(self, server, id="cs1", name="Programming 1"):
        self.server, self.teacher, self.path = server, server.host(), f"/ui/courses/{id}"
        self.teacher.post("/ui/courses", id=id, name=name, time_zone=ZONE)
        self.code = self.teacher.post(f"{self.path}/settings", join_code="new")["join_code"]

    def enrol(self, username, role="student"):
        """A client, which also has its member's `id`."""
        client = Client(self.server)
        client.post("/ui/signup", username=username, name=username.title(), password=PASSWORD,
                    course_code=self.code)
        client.id = client.get("/ui/state")["me"]["id"]
        if role != "student":
            self.teacher.post(f"{self.path}/people", username=username, role=role)
        return client

    def set(self, name, files=FIRST_WORD, **settings):
        """A published assignment."""
        assignment = SiteAssignment(self.teacher, name, self.path)
        reply = assignment.upload(files)
        assert reply.status == 200, reply
        assignment.change(**{"is_published": True} | settings)
        return assignment


class SiteAssignment:
    def __init__(self, teacher, name, course=COURSE):
        self.teacher, self.path = teacher, f"{course}/assignments/{name}"

    def __truediv__(self, rest):
        return f"{self.path}/{rest}"

    def upload(self, files, query=""):
        return self.teacher.ask("POST", self / f"upload?file=work.zip{query}", zipped(files),
                                {"Content-Type": "application/octet-stream"})

    def change(self, **settings):
        return self.teacher.post(self / "settings", **settings)

    def release(self, shows_solution=False):
        self.teacher.post(self / "release", is_released=True, shows_solution=shows_solution)

    def hand_in(self, student, files):
        """The attempt in detail, once it is judged. `files` may be the text of one."""
        files = {"first.py": files} if isinstance(files, str) else files
        receipt = student.post(self / "attempts", files=[{"name": name, "text": text}
                                                         for name, text in files.items()])
        path = self / f"attempts/{receipt['number']}"
        eventually(lambda: student.get(path)["is_judged"])
        return student.get(path)

    def totals(self):
        return {row["name"]: row["total"] for row in self.teacher.get(self / "marks")["rows"]}

    def mark(self, marker, student, route, **fields):
        """One change by hand, on the work as it now is."""
        path = self / f"students/{student.id}"
        return marker.post(f"{path}/{route}", revision=marker.get(path)["revision"], **fields)

    def add_item(self, text, points):
        return self.teacher.post(self / "rubric", text=text, points=points)[-1]["id"]
