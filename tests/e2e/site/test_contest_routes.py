"""What a contest's server guards against, and the limits that it sets."""

import csv
import io
import json
import re
import tempfile
from pathlib import Path

import pytest

from serving import (ACCOUNTS, API, COLLECTIONS, PASSWORD, RIGHT, WRONG, Client, Server,
                     make_contest, program)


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
