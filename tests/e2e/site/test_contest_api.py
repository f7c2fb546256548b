"""The CLICS Contest API of `judge serve`, and its event feed."""

import base64
import io
import json
import zipfile

from harness import write_files
from packages import cases, legacy, right_unless
from serving import PASSWORD, RIGHT, WRONG, Client, Server, make_contest

API = "/api/contests/club"
ACCOUNTS = "".join(f"- {{username: {name}, password: {PASSWORD}, type: {kind}}}\n" for name, kind in
                   [("zebra", "team"), ("lion", "team"), ("ant", "team"), ("boss", "admin")])
REFERENCES = {"language_id": "languages", "problem_id": "problems", "team_id": "teams",
              "submission_id": "submissions", "judgement_type_id": "judgement-types",
              "from_team_id": "teams", "to_team_id": "teams", "reply_to_id": "clarifications"}


def serve(judge, folder, settings="", more=()):
    return Server(judge, make_contest(folder, "duration: 1:00:00\n" + settings,
                                      {"accounts.yaml": ACCOUNTS, **dict(more)}))


def clients(server, *names):
    return [Client(server, (name, PASSWORD)) for name in names]


def end_now(server, host):
    """Shortens the contest to just past its last submission."""
    seconds, ms = divmod(host.get("/ui/submissions")[0]["contest_ms"] + 1, 1000)
    server.stop()
    path = server.folder / "contest.yaml"
    length = f"0:{seconds // 60:02}:{seconds % 60:02}.{ms:03}"
    path.write_text(path.read_text().replace("1:00:00", length))
    server.start()


def feed_of(client, query=""):
    reply = client.ask("GET", f"{API}/event-feed?stream=false{query}")
    assert (reply.status, reply.headers["Content-Type"]) == (200, "application/x-ndjson")
    return [json.loads(line) for line in reply.content.splitlines()]


def read_until(stream, kind):
    """The next events of a live feed, up to one of this type."""
    events = []
    while not events or events[-1]["type"] != kind:
        line = stream.readline()
        assert line, "the feed has ended"
        events += [json.loads(line)] if line.strip() else []
    return events


def replay(events):
    """{type: {id: object}}. Nothing may refer to an object that has not come yet."""
    known = {}
    for event in events:
        objects = known.setdefault(event["type"], {})
        if event["data"] is None:
            del objects[event["id"]]
            continue
        for key, kind in REFERENCES.items():
            assert event["data"].get(key) in [None, *known.get(kind, ())], event
        objects[event["id"]] = event["data"]
    return known


def check_agreement(client, events):
    """The events add up to what each endpoint says, and `access` names all of it."""
    known = replay(events)
    assert known["contest"][None] == client.get(API) == client.get("/api/contests")[0]
    assert known["state"][None] == client.get(f"{API}/state")
    for endpoint in client.get(f"{API}/access")["endpoints"]:
        kind = endpoint["type"]
        objects = known.pop(kind, {})
        assert all(set(each) <= set(endpoint["properties"]) for each in objects.values())
        if kind not in ("contest", "state", "scoreboard", "event-feed"):
            assert {each["id"]: each for each in client.get(f"{API}/{kind}")} == objects
            assert all(client.get(f"{API}/{kind}/{key}") == objects[key] for key in objects)
    assert not known


def check_standings(judge, host):
    text = "".join(json.dumps(event) + "\n" for event in feed_of(host))
    result = judge("standings", "--json", "-", input=text)
    assert json.loads(result.stdout)["rows"] == host.get(f"{API}/scoreboard")["rows"]


def awards(client):
    return {award["id"]: award["team_ids"] for award in client.get(f"{API}/awards")}


def zipped(source):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("a.py", source)
    return base64.b64encode(content.getvalue()).decode()


def form(**parts):
    """A body and its headers, as DOMjudge's client sends them."""
    names = {"code": '"code[]"; filename="a.py"'}
    body = "".join("--edge\r\nContent-Disposition: form-data; "
                   f"name={names.get(key, json.dumps(key))}\r\n\r\n{value}\r\n"
                   for key, value in parts.items())
    return f"{body}--edge--\r\n".encode(), {"Content-Type": "multipart/form-data; boundary=edge"}


def test_a_team_posts_as_clics_or_as_domjudge_does(judge, folder):
    with serve(judge, folder, "submissions_per_minute: 100\n") as server:
        host, lion, ant = clients(server, "boss", "lion", "ant")
        host.post("/ui/host/start")
        assert lion.get("/api/")["version"] == "2023-06"
        assert lion.get(f"{API}/account")["team_id"] == "lion"
        assert "team_submit" in lion.get(f"{API}/access")["capabilities"]
        good = {"problem_id": "first", "language_id": "python3", "files": [{"data": zipped(RIGHT)}]}
        long_source = WRONG + "# padding\n" * 2000
        multipart = form(problem="first", language="python3", code=long_source)
        for request, source, verdict in [((good,), RIGHT, "AC"), (multipart, long_source, "WA")]:
            reply = lion.ask("POST", f"{API}/submissions", *request)
            assert reply.status == 201 and lion.get(reply.headers["Location"]) == reply.json
            files = lion.ask("GET", "/api/" + reply.json["files"][0]["href"]).content
            assert zipfile.ZipFile(io.BytesIO(files)).read("a.py").decode() == source
            [judgement] = lion.get(f"{API}/judgements?submission_id={reply.json['id']}&wait=60")
            assert judgement["judgement_type_id"] == verdict
        for change, status in [
            ({"team_id": "ant"}, 403), ({"team_id": 7}, 403), ({"id": 7}, 400),
            ({"time": "2030-01-01T00:00:00Z"}, 400), ({"contest_time": "0:00:00"}, 400),
            ({"problem_id": "last"}, 404), ({"language_id": "latin"}, 400), ({"files": []}, 400),
            ({"files": [{"data": "bm8gemlw"}]}, 400), ({"files": [7]}, 400),
            ({"files": [{"data": zipped(RIGHT), "mime": "text/plain"}]}, 400),
        ]:
            reply = lion.ask("POST", f"{API}/submissions", {**good, **change})
            assert reply.status == reply.json["code"] == status, change
        body, headers = multipart
        assert lion.ask("POST", f"{API}/submissions", body[:-99], headers).status == 400
        assert [each["files"] for each in ant.get(f"{API}/submissions?team_id=lion")] == [[], []]
        assert ant.get(f"{API}/submissions?team_id=ant") == []

        assert lion.post(f"{API}/clarifications", text="Why?")["from_team_id"] == "lion"
        assert lion.ask("POST", f"{API}/clarifications",
                        {"text": "Psst", "to_team_id": "ant"}).status == 400
        assert len(host.get(f"{API}/clarifications?to_team_id=")) == 1
        for path, status in [("/api/contests/other", 404), (f"{API}/submissions/0", 404),
                             (f"{API}/submissions/3", 404), (f"{API}/scoreboard?group_id=1", 400)]:
            assert host.ask("GET", path).status == status
        assert "Basic" in Client(server).ask("GET", f"{API}/account").headers["WWW-Authenticate"]


def test_the_feed_follows_a_contest_to_its_end(judge, folder):
    with serve(judge, folder) as server:
        public, (host, lion, ant) = Client(server), clients(server, "boss", "lion", "ant")
        with public.open("GET", f"{API}/event-feed") as live:
            events = read_until(live, "state")
            assert events[0]["type"] == "contest" and "problems" not in replay(events)
            early = list(events)
            host.post("/ui/clarifications", text="It is short.", problem="first")
            host.post("/ui/host/start")
            events += read_until(live, "state")
            check_agreement(public, early + feed_of(public, f"&since_token={early[-1]['token']}"))
            resume_at = len(events)
            number = lion.submit(WRONG)
            events += read_until(live, "judgements")
            missed = feed_of(public, f"&since_token={events[resume_at - 1]['token']}")
            assert [event["id"] for event in missed] == ["1", "1-1"]
            assert feed_of(public, f"&since_token={events[-1]['token']}") == []
            host.post("/ui/host/rejudge", submission=number)
            events += read_until(live, "judgements") + read_until(live, "judgements")
            assert [(event["id"], bool(event["data"])) for event in events[resume_at:]] == [
                ("1", True), ("1-1", True), ("1-1", False), ("1-2", True)]
            host.post("/ui/host/freeze")
            events += read_until(live, "state")
            ant.judged(ant.submit(RIGHT))
            host.post("/ui/clarifications", text="Nearly over.")
            events += read_until(live, "clarifications")
        check_agreement(public, events)
        assert list(replay(events)["judgements"]) == ["1-2"]
        for client in (host, lion, ant):
            check_agreement(client, feed_of(client))

        token = feed_of(public)[-1]["token"]
        end_now(server, host)
        for stale in (token, "", "00", "zz", token + "00"):
            assert public.ask("GET", f"{API}/event-feed?since_token={stale}").status == 400
        with public.open("GET", f"{API}/event-feed") as live:
            events = read_until(live, "state")
            lion.judged(lion.submit(RIGHT))
            assert awards(host) == {}
            host.post("/ui/host/finalize")
            events += read_until(live, "state")
            assert events[-1]["data"]["finalized"] and not events[-1]["data"]["end_of_updates"]
            assert awards(public) == {} and list(replay(events)["judgements"]) == ["1-2"]
            assert awards(host) == {"winner": ["ant"], "first-to-solve-first": ["ant"]}
            host.post("/ui/host/unfreeze")
            events += read_until(live, "state")
            assert events[-1]["data"]["end_of_updates"] and not live.read().strip()
        check_agreement(public, events)
        assert list(replay(events)["submissions"]) == ["1", "2"]
        assert awards(public) == awards(host)
        assert public.get(f"{API}/scoreboard")["rows"] == host.get(f"{API}/scoreboard")["rows"]
        check_standings(judge, host)


def test_a_time_limit_rejudged_to_a_solve_moves_the_penalty_and_the_first_solve(judge, folder):
    slow = "import time\nwhile time.process_time() < 0.3: pass\n" + RIGHT
    limit = "problems/first/judge.yaml"
    with serve(judge, folder, more={limit: "time_limit: 0.2\n"}) as server:
        host, lion, ant = clients(server, "boss", "lion", "ant")

        def board():
            return {row["team_id"]: (row["score"]["total_time"] - cell["time"], cell["num_judged"],
                                     cell.get("first_to_solve", False))
                    for row in host.get("/ui/board")["rows"]
                    for cell in row["problems"] if cell["solved"]}

        def reload(seconds):
            write_files(server.folder, {limit: f"time_limit: {seconds}\n"})
            host.post("/ui/host/reload", problem="first")

        host.post("/ui/host/start")
        assert [lion.judged(lion.submit(slow))["verdict"] for _ in range(2)] == ["TLE", "TLE"]
        reload(10)
        for team in (ant, lion):
            team.judged(team.submit(RIGHT))
        assert board() == {"ant": (0, 1, True), "lion": (40, 3, False)}
        host.post("/ui/host/rejudge", submission=1)
        assert [each["verdict"] for each in host.judged(1)["history"]] == ["TLE"]
        assert board() == {"ant": (0, 1, False), "lion": (0, 1, True)}
        check_standings(judge, host)


def serve_subtasks(judge, folder):
    group = "on_reject: break\ngrader_flags: min\naccept_score: "
    package = {**legacy("type: scoring\n"), **cases("secret/a", 2), **cases("secret/b", 4),
               "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\n",
               "data/secret/a/testdata.yaml": f"{group}30\n",
               "data/secret/b/testdata.yaml": f"{group}70\n"}
    files = {"problems.yaml": "- id: double\n",
             **{f"problems/double/{name}": text for name, text in package.items()}}
    return serve(judge, folder, "scoreboard_type: score\n", files)


def test_a_score_adds_up_the_best_of_each_subtask(judge, folder):
    with serve_subtasks(judge, folder) as server:
        host, lion, ant = clients(server, "boss", "lion", "ant")
        host.post("/ui/host/start")
        for team, missed in [(ant, 2), (lion, 2), (lion, 4)]:
            team.judged(team.submit(right_unless(f"n == {missed}", "n = 0"), problem="double"))
        assert [each["score"] for each in host.get(f"{API}/judgements")] == [70, 70, 30]
        assert [(row["team_id"], row["score"]["score"]) for row in
                host.get(f"{API}/scoreboard")["rows"]] == [("lion", 100), ("ant", 70), ("zebra", 0)]
        assert host.get(f"{API}/problems/double")["max_score"] == 100
        end_now(server, host)
        host.post("/ui/host/finalize")
        assert awards(Client(server)) == {"winner": ["lion"]}
        check_agreement(host, feed_of(host))
        check_standings(judge, host)


def test_a_partial_score_has_a_solved_type_and_is_still_no_solve(judge, folder):
    """The ICPC's resolver counts a judgement's score only if its type is `solved`."""
    write_files(folder, {"double.py": right_unless("n == 2", "n = 0"),
                         ".netrc": f'machine 127.0.0.1 login ant password "{PASSWORD}"\n'})
    with serve_subtasks(judge, folder) as server:
        host, lion, zebra = clients(server, "boss", "lion", "zebra")
        host.post("/ui/host/start")
        result = judge("submit", "double.py", "--json", "--url", server.url, cwd=folder,
                       env={"HOME": str(folder)}, helper="judge-contest", timeout=60)
        [line] = result.lines
        assert (result.status, line["verdict"], line["score"]) == (1, "WA", 70)
        for team, wrong_if in [(zebra, "True"), (lion, "False")]:
            team.judged(team.submit(right_unless(wrong_if, "n = 0"), problem="double"))
        events = feed_of(host)
        check_agreement(host, events)
        known = replay(events)
        assert [(each["judgement_type_id"], each.get("verdict"), each["score"],
                 known["judgement-types"][each["judgement_type_id"]]["solved"])
                for each in known["judgements"].values()] == [
            ("PA", "WA", 70, True), ("WA", None, 0, False), ("AC", None, 100, True)]
        assert [row["problems"][0].get("first_to_solve") for row in
                host.get("/ui/board")["rows"]] == [True, None, None]
        table = judge("standings", "-", input="".join(json.dumps(each) + "\n" for each in events))
        assert [row.split()[1:3] + ["*" in row] for row in table.stdout.splitlines()[3:6]] == [
            ["lion", "100", True], ["ant", "70", False], ["zebra", "0", False]]
