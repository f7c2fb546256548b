"""Every route, tried in every role and phase: who is let in, and what they are shown.

Those for courses are in test_course_route_table.py.
"""

import gzip
import io
import zipfile

import pytest

from harness import write_files
from hosting import contest_form
from routes import fill, routes_in_the_source
from serving import (ACCOUNTS, API, COLLECTIONS, MARKER, PASSWORD, RIGHT, WRONG, Client, Server,
                     make_contest)

WRITEUPS = {
    "problems/first/statement/problem.en.md": "The StatementMark, with [a note](note.txt).\n",
    "problems/first/statement/note.txt": "The StatementMark, attached.\n",
    "problems/first/attachments/tool.py": "# The AttachmentMark\n",
    "problems/first/solution/solution.en.md": "The EditorialMark, with [a note](note.txt).\n",
    "problems/first/solution/note.txt": "The EditorialMark, attached.\n",
}
# In the last, the other member is taking the contest virtually.
BEFORE, RUNNING, FROZEN, OVER, FINAL, VIRTUAL = range(6)
ROLES = ["public", "own", "other", "boss"]


def visits(phase, is_site):
    """{route: [(path, body, statuses for the public, the own team, the other and the host)]}.

    A body is one that changes nothing, so a host's 400 or 409 means that it was let in.
    """
    started, over = phase > BEFORE, phase >= OVER
    anyone = (200,) * 4
    after_start = anyone if started else (403, 403, 403, 200)
    for_members = (401, 200, 200, 200) if started and (is_site or not over) else after_start
    author = (401, 200, 404, 200) if started else (401, 404, 404, 404)
    sender = (401, 400, 400, 400) if started else (401, 403, 403, 400)
    table = {}

    def visit(route, statuses, *parts, body=None):
        path = fill(route.split()[1].replace("/api/contests/*", API), *parts)
        table.setdefault(tuple(route.split()), []).append((path, body, statuses))

    def for_host(route, status, *parts):
        visit(route, (401, 403, 403, status), *parts)

    def in_site(route, statuses, *parts):
        """A contest's folder has no such route, but tells that only to whoever could use it."""
        is_for_hosts = "/host/" in route
        absent = [each if each == 401 or (is_for_hosts and each == 403) else 404
                  for each in statuses]
        visit(route, statuses if is_site else absent, *parts)

    for path in ["/", "/ui/state", "/ui/events", "/ui/board", "/ui/clarifications", "/api",
                 "/api/contests", "/api/contests/*"]:
        visit(f"GET {path}", anyone)
    for name in ["access", "state", "scoreboard", "event-feed"]:
        visit(f"GET /api/contests/*/{name}", anyone)
    for name in COLLECTIONS:
        visit("GET /api/contests/*/*", anyone, name)
    visit("GET /api/contests/*/*", (404,) * 4, "accounts")
    visit("GET /api/contests/*/*", (404, *author[1:]), "judgements?submission_id=1&wait=1")
    visit("GET /api/contests/*/*/*", anyone if started else (404, 404, 404, 200),
          "problems", "first")
    visit("GET /api/contests/*/*/*", (404, 200, 404, 200), "clarifications", "1")
    visit("GET /api/contests/*/*/*", anyone if phase >= FINAL else
          (404, 200, 404, 200) if phase >= FROZEN else (404,) * 4, "judgements", "2-1")
    visit("GET /api/contests/*/account", (401, 200, 200, 200))
    visit("GET /api/contests/*/submissions/*/files", author, "1")
    visit("POST /api/contests/*/submissions", (*sender[:3], 403), body={"problem_id": "first"})
    visit("POST /api/contests/*/clarifications", (401, 400, 400, 403))
    visit("GET /contests/*", (303,) * 4, "club")
    in_site("GET /ui/contests", anyone)
    in_site("GET /ui/upsolving", (200, 200, 409 if phase == VIRTUAL else 200, 200) if over
            else (409,) * 4)
    for route in ["GET /ui/archive", "GET /ui/season", "GET /ui/teams"]:
        in_site(route, (401, 200, 200, 200))
    in_site("POST /ui/virtual", (401, 409, None if phase == FINAL else 409, 403))
    for route, status in [("GET library", 200), ("GET settings", 200), ("POST settings", 400),
                          ("POST contests", 400), ("POST delete", 400)]:
        in_site(route.replace(" ", " /ui/host/"), (401, 403, 403, status))
    for name, status in [("upload", 400), ("check", 404), ("open", 404), ("hide", 404),
                         ("remove", 404)]:
        in_site(f"POST /ui/host/library/*/{name}", (401, 403, 403, status), "absent")
    visit("GET /team/submission/*", (303,) * 4, "1")
    visit("GET /static/**", anyone, "index.html")
    visit("GET /static/**", (404,) * 4, "../contest.db")
    visit("POST /ui/login", (401,) * 4, body={"username": f"nobody{phase}"})
    visit("POST /ui/signup", (403,) * 4)
    visit("POST /ui/logout", anyone)
    visit("POST /ui/clarifications", (401, 400, 400, 400))
    visit("GET /ui/problems/*", for_members, "first")
    visit("GET /ui/problems/*/files/**", for_members, "first", "note.txt")
    visit("GET /ui/problems/*/attachments/**", for_members, "first", "tool.py")
    absent = tuple(404 if each == 200 else each for each in for_members)
    visit("GET /ui/problems/*/attachments/**", absent, "first", "../hidden.in")
    for name in ["hidden.in", "../hidden.in", "../solution/note.txt"]:
        visit("GET /ui/problems/*/files/**", absent, "first", name)
    editorial = (401, 404, 404, 200) if started and not over else for_members
    visit("GET /ui/problems/*/editorial/**",
          (401, 200, 404, 200) if phase == VIRTUAL else editorial, "first", "note.txt")
    visit("GET /ui/submissions", (401, 200, 200, 200))
    visit("GET /ui/submissions/*", author, "1")
    visit("POST /ui/submissions", sender, body={"problem": "first"})
    in_site("GET /ui/host/library/pick", (401, 403, 403, 400))
    visit("POST /ui/outputs", sender, body={"problem": "first"})
    visit("POST /ui/trials", sender, body={"problem": "first"})
    visit("POST /ui/submissions/*/explain",
          (401, 403, 404, 200) if started and not over else author, "1")
    for name in ["queue", "board", "accounts", "results.csv", "submissions.zip"]:
        for_host(f"GET /ui/host/{name}", 200)
    for name, status in [("extend", 400), ("rejudge", 409), ("reload", 404), ("accounts", 400)]:
        for_host(f"POST /ui/host/{name}", status)
    for name, would_act in [("start", not started), ("freeze", phase == RUNNING),
                            ("unfreeze", phase in (FROZEN, OVER)), ("finalize", phase == OVER),
                            ("end", started and not over), ("reopen", phase >= FINAL)]:
        for_host(f"POST /ui/host/{name}", None if would_act else 409)
    for name in ["backup", "log"]:
        for_host(f"GET /ui/host/{name}", 200)
    for_host("GET /ui/host/resolver", 200 if over else 409)
    for_host("POST /ui/host/accounts/*", 404, "99")
    for route in ["POST /ui/host/import-plan", "POST /ui/host/passwords"]:
        for_host(route, 400)
    for route, status in [("POST /ui/teams", 400), ("POST /ui/teams/leave", 200)]:
        in_site(route, (401, 409, 409 if over else status, 403))
    in_site("POST /ui/teams/join", (401, 409, 409, 403) if over else (401, 404, 404, 403))
    in_site("POST /ui/host/teams", (401, 403, 403, 409 if over else 400))
    in_site("POST /ui/host/teams/*", (401, 403, 403, 409 if phase >= FINAL else 400), "own")
    return table


def fetch(client, method, path, body, prefix):
    """The status, and all that can be read in the reply."""
    path += "?stream=false" if path.endswith("event-feed") else ""
    if not path.startswith(("/api", "/contests", "/team")):
        path = prefix + path
    with client.open(method, path, (body or {}) if method == "POST" else None) as response:
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        content = response.readline() if path.endswith("/ui/events") else response.read()
    if response.headers["Content-Type"] == "application/zip":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    if path.endswith("/ui/host/backup") and response.status == 200:
        assert MARKER.encode() in gzip.decompress(content)
        content = b""  # it has everything, in any phase
    return response.status, content.decode()


def walk(phase, role, client, is_site):
    """Checks each status, and returns all the text that `role` was given."""
    seen = ""
    table = visits(phase, is_site)
    assert set(table) == routes_in_the_source(of_courses=False)
    for (method, route), cases in sorted(table.items(), key=lambda each: "logout" in each[0][1]):
        for path, body, statuses in cases:
            if expected := statuses[ROLES.index(role)]:
                status, text = fetch(client, method, path, body, "/contests/club" * is_site)
                allowed = {expected, 429} if route == "/ui/login" else {expected}
                assert status in allowed, (phase, role, method, path, text)
                seen += text
    return seen


def look_for_hidden_problems(client):
    """All that is told of the library's hidden problem, and of the contest that is to come."""
    paths = [path.replace("club", contest) for contest in ["library", "later"] for path in [
        "/contests/club/ui/state", "/contests/club/ui/board", "/contests/club/ui/problems/unseen",
        "/contests/club/ui/problems/unseen/files/note.txt", f"{API}/event-feed?stream=false",
        *(f"{API}/{name}" for name in [*COLLECTIONS, "scoreboard"])]]
    return "".join(client.ask("GET", path).content.decode() for path in paths)


def read_results(client):
    paths = ["/ui/board", "/ui/upsolving", "/ui/season", f"{API}/judgements", f"{API}/awards"]
    return [client.ask("GET", path).content for path in paths]


def check_phase(server, phase, is_site):
    clients = [("public", Client(server))]
    for name in ROLES[1:]:
        clients.append((name, Client(server, (name, PASSWORD))))
        clients += [] if is_site else [(name, server.log_in(name))]
    for role, client in clients:
        is_host, is_party = role == "boss", role in ("own", "boss")
        started, over = phase > BEFORE, phase >= OVER
        reads_problems = is_host or (started and role != "public") or (over and not is_site)
        is_on_own_clock = (phase, role) == (VIRTUAL, "other")
        may_see = {
            "StatementMark": reads_problems,
            "AttachmentMark": reads_problems,
            '"first"': is_host or started,
            "HintMark": is_host or started,
            "EditorialMark": is_host or (over and reads_problems and not is_on_own_clock),
            MARKER: (is_host and started) or (is_party and over),
            "SourceMark": is_party and started,
            "QuestionMark": is_party,
            "AnswerMark": is_party,
            '"judgement_type_id":"AC"': (is_party and phase >= FROZEN) or phase >= FINAL,
            '"solved":true,"time"': (is_host and phase >= FROZEN) or phase >= FINAL,
            "UnseenMark": is_host and is_site,
            PASSWORD: False,
        }
        seen = walk(phase, role, client, is_site)
        seen += look_for_hidden_problems(client) if is_site else ""
        assert {mark: mark in seen for mark in may_see} == may_see, (phase, role)


def make_site(folder):
    """With no contests yet."""
    club = make_contest(folder, more={"site.yaml": "", "accounts.yaml": ACCOUNTS, **WRITEUPS})
    for name in ["contest.yaml", "problems.yaml"]:
        (club / name).unlink()
    write_files(club / "problems/unseen", {
        "1.in": "", "1.ans": "", "statement/note.txt": "The UnseenMark, attached.\n",
        "statement/problem.en.md": "# UnseenMark\n\nWith [a note](note.txt).\n"})
    return club


@pytest.mark.parametrize("is_site", [False, True], ids=["one contest", "site"])
def test_every_route_in_every_role_and_phase(judge, folder, is_site):
    club = make_site(folder) if is_site else make_contest(
        folder, "submissions_per_minute: 1000\nduration: 1:00:00\n",
        {"accounts.yaml": ACCOUNTS, **WRITEUPS})
    with Server(judge, club) as server:
        own, other, host = map(server.log_in, ROLES[1:])
        if is_site:
            host.post("/ui/host/contests", **contest_form("unseen", name="Later"))
            host.post("/ui/host/contests",
                      **contest_form("first", name="Club", submissions_per_minute=1000))
            own, other, host = (each.within("club") for each in [own, other, host])
        else:
            assert {host.ask(method, path, {} if method == "POST" else None).status
                    for method, path in routes_in_the_source(of_courses=True)} == {404}
        own.post("/ui/clarifications", text="QuestionMark")
        host.post("/ui/clarifications", text="AnswerMark", reply_to_id=1)
        host.post("/ui/clarifications", text="HintMark", problem="first")
        check_phase(server, BEFORE, is_site)
        host.post("/ui/host/start")
        assert own.judged(own.submit(WRONG + "# SourceMark\n"))["verdict"] == "WA"
        check_phase(server, RUNNING, is_site)
        host.post("/ui/host/freeze")
        own.judged(own.submit(RIGHT + "# SourceMark\n"))
        check_phase(server, FROZEN, is_site)
        host.post("/ui/host/end")
        server.stop()
        server.start()
        check_phase(server, OVER, is_site)
        assert MARKER in str(own.post("/ui/submissions/1/explain"))
        assert MARKER not in str(own.get("/ui/submissions/1"))
        frozen = read_results(other)
        host.post("/ui/host/finalize")
        assert read_results(other) == frozen
        host.post("/ui/host/unfreeze")
        assert read_results(other) != frozen
        check_phase(server, FINAL, is_site)
        if is_site:
            other.post("/ui/virtual")
            check_phase(server, VIRTUAL, is_site)
