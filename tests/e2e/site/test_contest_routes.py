"""Who may see and do what on a contest's server, and the limits that it sets."""

import csv
import gzip
import io
import json
import re
import tempfile
import zipfile
from pathlib import Path

import pytest

from harness import REPOSITORY, write_files
from hosting import contest_form
from serving import MARKER, PASSWORD, RIGHT, WRONG, Client, Server, make_contest, program

API = "/api/contests/club"
ACCOUNTS = "".join(f"- {{username: {name}, password: {PASSWORD}, type: {kind}}}\n"
                   for name, kind in [("own", "team"), ("other", "team"), ("boss", "admin")])
WRITEUPS = {
    "problems/first/statement/problem.en.md": "The StatementMark, with [a note](note.txt).\n",
    "problems/first/statement/note.txt": "The StatementMark, attached.\n",
    "problems/first/attachments/tool.py": "# The AttachmentMark\n",
    "problems/first/solution/solution.en.md": "The EditorialMark, with [a note](note.txt).\n",
    "problems/first/solution/note.txt": "The EditorialMark, attached.\n",
}
COLLECTIONS = ["judgement-types", "languages", "problems", "teams", "submissions", "judgements",
               "clarifications", "awards"]
# In the last, the other member is taking the contest virtually.
BEFORE, RUNNING, FROZEN, OVER, FINAL, VIRTUAL = range(6)
ROLES = ["public", "own", "other", "boss"]


def routes_in_the_source():
    text = "".join(path.read_text() for path in (REPOSITORY / "judge/site").rglob("*.c"))
    return set(re.findall(r'\{"([A-Z]+)",\s+"(/[^"]*)",\s+\w+,\s+FOR_', text))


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
        path = route.split()[1].replace("/api/contests/*", API)
        for part in parts:
            path = re.sub(r"\*+", part, path, count=1)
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
    assert set(table) == routes_in_the_source()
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
        host.post("/ui/host/unfreeze")
        host.post("/ui/host/finalize")
        check_phase(server, FINAL, is_site)
        if is_site:
            other.post("/ui/virtual")
            check_phase(server, VIRTUAL, is_site)


@pytest.fixture(scope="module")
def server(judge, temp_root):
    """A contest that is running, and that anyone may join."""
    folder = Path(tempfile.mkdtemp(dir=temp_root))
    folder.chmod(0o755)
    club = make_contest(folder, "duration: 1:00:00\nsubmissions_per_minute: 4\n")
    with Server(judge, club) as running:
        running.host().post("/ui/host/start")
        yield running


def status_of(client, path, headers=(), **body):
    return client.ask("POST", path, body, headers).status


def test_a_frozen_result_makes_no_difference_to_any_public_reply(server):
    host, public = server.host(), Client(server)
    teams = {verdict: server.sign_up(f"cold{index}") for index, verdict in
             enumerate(["AC", "WA", "CE"])}
    sources = {"AC": RIGHT, "WA": WRONG, "CE": "print((\n"}
    host.post("/ui/host/freeze")
    for verdict, team in teams.items():
        assert team.judged(team.submit(sources[verdict]))["verdict"] == verdict
    for path in ["/ui/board", f"{API}/scoreboard"]:
        rows = [{**row, "team_id": ""} for row in public.get(path)["rows"]
                if row["team_id"].startswith("cold")]
        assert rows == [rows[0]] * 3 and rows[0]["problems"][0]["num_pending"] == 1

    def snapshot():
        lines = public.ask("GET", f"{API}/event-feed?stream=false").content.splitlines()
        events = [json.loads(line) for line in lines]
        token = events[-1].pop("token")
        return token, [events, public.get("/ui/board"), public.get(f"{API}/scoreboard")["rows"],
                       *(public.get(f"{API}/{name}") for name in COLLECTIONS)]

    token, before = snapshot()
    assert snapshot()[0] != token, "a token that stood still would tell when there is news"
    with public.open("GET", "/ui/events") as events:
        assert b"data: state\n" in [events.readline() for _ in range(3)]
        for team in teams.values():
            number = team.get("/ui/submissions")[0]["id"]
            host.post("/ui/host/rejudge", submission=number)
            team.judged(number)
        assert snapshot()[1] == before
        missed = public.ask("GET", f"{API}/event-feed?stream=false&since_token={token}")
        assert missed.content == b""
        host.post("/ui/clarifications", text="Ten minutes left.")
        assert b"data: clarifications\n" in [events.readline() for _ in range(3)]


def test_another_site_cannot_act_in_a_browsers_name(server):
    team = server.sign_up("visitor")
    for origin, status in [("http://elsewhere.test", 403), ("null", 403),
                           (server.url.rstrip("/") + "0", 403), (server.url.rstrip("/"), 200)]:
        assert status_of(team, "/ui/clarifications", {"Origin": origin}, text="?") == status
    for kind in ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data"]:
        assert status_of(team, "/ui/clarifications", {"Content-Type": kind}, text="?") == 400
    assert status_of(team, f"{API}/submissions", {"Origin": "null"}, **program(RIGHT)) == 403
    assert team.ask("GET", "/ui/logout").status == 405
    assert team.ask("OPTIONS", "/ui/clarifications").status == 405


def test_pages_have_a_policy_and_the_cookie_is_guarded_until_it_ends(server):
    team = server.sign_up("baker")
    policy = team.ask("GET", "/").headers["Content-Security-Policy"].split("; ")
    assert {"default-src 'self'", "frame-ancestors 'self'"} <= set(policy)
    assert not any(rule.startswith("script-src") for rule in policy)
    reply = team.ask("POST", "/ui/login", {"username": "Baker ", "password": PASSWORD})
    assert {"HttpOnly", "SameSite=Strict"} <= set(reply.headers["Set-Cookie"].split("; "))
    cookie = team.headers["Cookie"]
    assert team.ask("GET", "/ui/submissions", headers={"Cookie": cookie}).status == 200
    as_host = re.sub(r"=\d+-", "=1-", cookie)
    assert team.ask("GET", "/ui/submissions", headers={"Cookie": as_host}).status == 401
    team.post("/ui/logout")
    assert team.ask("GET", "/ui/submissions", headers={"Cookie": cookie}).status == 401


def test_what_is_too_large_or_too_often_is_refused(server):
    team = server.sign_up("flood")
    assert status_of(team, "/ui/clarifications", text="x" * 70_000) == 413
    assert status_of(team, "/ui/clarifications", text="x" * 4001) == 400
    questions = [status_of(team, "/ui/clarifications", text="?") for _ in range(11)]
    assert questions == [200] * 10 + [429]
    assert status_of(team, "/ui/submissions", **program("#" * 3_000_000)) == 413
    assert status_of(team, "/ui/submissions", **program("#" * (256 * 1024 + 1))) == 413
    assert status_of(team, "/ui/submissions", **program("")) == 400
    assert status_of(team, "/ui/submissions", **program(WRONG, name="../a.py")) == 400
    assert status_of(team, "/ui/submissions", **program(WRONG)) == 201
    assert status_of(team, f"{API}/submissions", **program(WRONG)) == 429
    assert status_of(server.sign_up("calm"), "/ui/submissions", **program(WRONG)) == 201
    for body in [b"", b"[]", b"{", b'{"text": "\xff"}', b"[" * 50_000]:
        assert team.ask("POST", "/ui/clarifications", body).status == 400


def test_guessing_a_password_is_stopped_for_that_account_alone(server):
    owner = server.sign_up("target")
    guesser = Client(server, ("target", "a wrong guess"))
    assert [guesser.ask("GET", "/ui/state").status for _ in range(11)] == [401] * 10 + [429]
    assert status_of(Client(server), "/ui/login", username="TARGET", password=PASSWORD) == 429
    assert owner.get("/ui/state")["me"]["username"] == "target"
    assert server.host().get("/ui/state")["me"]["is_host"]


def test_signing_up_makes_one_plain_team(server):
    public = Client(server)
    public.post("/ui/signup", username="new", name="New One", password=PASSWORD, is_host=True)
    assert public.get("/ui/state")["me"]["is_host"] is False
    for fields, status in [({"username": "NEW"}, 409), ({"name": "new one"}, 409),
                           ({"username": "a/b"}, 400), ({"username": ".."}, 400),
                           ({"password": "short"}, 400), ({"name": "two\nlines"}, 400)]:
        body = {"username": "newer", "password": PASSWORD, **fields}
        assert status_of(Client(server), "/ui/signup", **body) == status, fields
    for path in server.folder.rglob("contest.db*"):
        assert PASSWORD.encode() not in path.read_bytes()


@pytest.mark.parametrize("name, change", [("disabled", {"is_disabled": True}),
                                          ("changed", {"password": "another one"})])
def test_disabling_or_a_new_password_ends_every_way_in(server, name, change):
    host, team, basic = server.host(), server.sign_up(name), Client(server, (name, PASSWORD))
    number = basic.get("/ui/state")["me"]["id"]
    with basic.open("GET", f"{API}/event-feed") as feed:
        while json.loads(feed.readline())["type"] != "state":
            pass
        host.post(f"/ui/host/accounts/{number}", **change)
        assert feed.readline() == b""
    assert [each.ask("GET", "/ui/submissions").status for each in (team, basic)] == [401, 401]
    assert (name in host.get("/ui/board")["teams"]) == ("password" in change)
    host.post(f"/ui/host/accounts/{number}", is_disabled=False)
    assert server.log_in(name, change.get("password", PASSWORD)).get("/ui/submissions") == []


def test_an_answer_goes_to_its_asker_unless_it_is_for_all(server):
    host, asker, public = server.host(), server.sign_up("asker"), Client(server)
    number = asker.post("/ui/clarifications", text="c: why?", problem="first", to_all=True)["id"]
    assert status_of(asker, "/ui/clarifications", text="c: no", reply_to_id=number) == 400
    assert status_of(host, "/ui/clarifications", text="c: slip", reply_to_id=str(number)) == 400
    host.post("/ui/clarifications", text="c: for you", reply_to_id=number)
    host.post("/ui/clarifications", text="c: for all", reply_to_id=number, to_all=True)

    def clarifications(client):
        return [(each["text"], each["to_team_id"], each["reply_to_id"])
                for each in client.get(f"{API}/clarifications") if each["text"].startswith("c: ")]

    assert clarifications(public) == [("c: for all", None, None)]
    assert clarifications(asker) == [("c: why?", None, None), ("c: for you", "asker", str(number)),
                                     ("c: for all", None, str(number))]


def test_a_name_stays_text_in_the_results(server):
    server.sign_up("formula", "=1+1")
    table = csv.DictReader(io.StringIO(server.host().ask("GET", "/ui/host/results.csv")
                                       .content.decode()))
    assert {row["id"]: row["team"] for row in table}["formula"] == "'=1+1"


def test_judge_grade_reads_the_best_submissions_of_a_practice(judge, folder):
    club = make_contest(folder, "practice: true\n", {"accounts.yaml": ACCOUNTS})
    with Server(judge, club) as server:
        own, other, host = map(server.log_in, ["own", "other", "boss"])
        for client, source in [(own, RIGHT), (own, WRONG), (other, WRONG), (host, RIGHT)]:
            client.judged(client.submit(source))
        (folder / "all.zip").write_bytes(host.ask("GET", "/ui/host/submissions.zip").content)
        assert status_of(host, "/ui/host/accounts/1", password="not the file's") == 409
    result = judge("grade", club / "problems/first", folder / "all.zip", "--no-explain",
                   "--out", folder / "marks")
    assert result.status == 0, result.stderr
    with open(folder / "marks/grades.csv", encoding="utf-8-sig") as file:
        marks = {row["id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert set(marks) == {"own", "other"} and marks["own"] > marks["other"]
