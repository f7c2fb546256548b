"""A site's library, and the contests that a host makes from it, with no restart."""

from datetime import datetime, timedelta, timezone

import pytest

from classes import Link, zipped
from harness import write_files
from hosting import DOUBLE, contest_form, upload
from packages import CURRENT_HEADER, RIGHT, WRONG, cases
from serving import Client, Server, program, query

TRIPLE = "print(3 * int(input()))\n"
TRIPLED = {f"data/{name}.ans": f"{3 * int(name[-1])}\n"
           for name in ["sample/1", "secret/2", "secret/3"]}


@pytest.fixture
def server(judge, folder):
    with Server(judge, write_files(folder / "club", {"site.yaml": "name: Club\n"})) as running:
        yield running


def own_problems(host):
    return {each["id"]: each for each in host.get("/ui/host/library")["problems"]
            if not each["is_bundled"]}


def verdict(client, source, problem="double"):
    return client.judged(client.submit(source, problem=problem))["verdict"]


def refusal(client, path, **body):
    reply = client.ask("POST", path, body)
    return reply.status, reply.json.get("message")


def in_hours(hours):
    return (datetime.now(timezone.utc) + timedelta(hours=hours)).isoformat(timespec="seconds")


def test_an_upload_is_checked_and_hidden_until_the_host_opens_it(server):
    host, ada = server.host(), server.sign_up("ada")
    files = DOUBLE | {"submissions/accepted/bad.py": WRONG, "editorial.md": "EditorialMark\n"}
    reply = upload(host, "double", zipped(files)).json
    assert reply["is_stored"] and not reply["check"]["passed"]
    assert [(each["name"], each["verdict"], bool(each["mismatch"]))
            for each in reply["check"]["submissions"]] == [
        ("accepted/bad.py", "WA", True), ("accepted/right.py", "AC", False),
        ("wrong_answer/half.py", "WA", False)]
    listed = own_problems(host)["double"]
    assert (listed["name"], listed["is_hidden"], listed["check"]) == (
        "Double", True, reply["check"])
    assert verdict(host.within("library"), RIGHT) == "AC"

    def is_open():
        readable = ada.within("library").ask("GET", "/ui/problems/double").status == 200
        assert ("double" in str([ada.get("/ui/archive"), ada.within("library").get("/ui/state"),
                                 ada.get("/api/contests/library/problems")])) == readable
        return readable

    assert not is_open()
    host.post("/ui/host/library/double/open")
    assert is_open() and verdict(ada.within("library"), RIGHT) == "AC"
    assert "EditorialMark" in str(ada.within("library").get("/ui/problems/double"))
    assert ada.get("/ui/archive")[0]["has_solved"]
    server.stop()
    server.start()
    assert is_open()
    assert "hide it instead" in refusal(host, "/ui/host/library/double/remove")[1]
    host.post("/ui/host/library/double/hide")
    assert not is_open()


def test_what_cannot_be_judged_is_refused_with_its_cause_and_leaves_nothing(server):
    host = server.host()
    write_files(server.folder, {"outside.py": RIGHT})
    plain = {"1.in": "1\n", "1.ans": "2\n"}
    for content, cause in [
        (b"", "double.zip"),
        (b"not a zip", "double.zip"),
        (zipped({"notes.txt": "hello"}), "test"),
        (zipped(plain | {"2.in": Link("../../site.db")}), "leads out of the archive"),
        (zipped(plain | {"judge.yaml": "solver: ../../../../outside.py\n"}), "archive"),
        (zipped(plain | {"judge.yaml": "time_limit: soon\n"}), "double.zip/judge.yaml:1"),
        (zipped(plain | {"double.zip": zipped(plain)}), "upload that"),
        (zipped({f"cup/{name}/{path}": DOUBLE[path] for name in "ab" for path in DOUBLE}),
         "holds some; unpack it and choose one, such as its folder a"),
        (zipped({f"problems/a/{path}": DOUBLE[path] for path in DOUBLE} | {"README": "Cup\n"}),
         "such as its folder problems/a"),
        (zipped(DOUBLE | {"output_validator/v.c": "int main("}), "v.c"),
    ]:
        reply = upload(host, "double", content)
        assert cause in str(reply.json.get("message") or reply.json["check"]["errors"])
        assert not reply.json.get("is_stored") and ".uploads" not in reply.content.decode()
    assert upload(host, "..", zipped(plain)).status == 400
    assert host.ask("POST", "/ui/host/library/double/upload", zipped(plain)).status == 400
    assert own_problems(host) == {}
    assert [path.name for path in (server.folder / "problems").rglob("*")] == [".uploads"]


def test_links_and_inner_archives_survive_the_folder_that_wraps_a_problem(server):
    files = DOUBLE | {"submissions/accepted/packed.zip": zipped({"src/a.py": RIGHT})}
    links = {f"v2/data/secret/again.{end}": Link(f"../sample/1.{end}")
             for end in ["in", "ans"]}
    host = server.host()
    reply = upload(host, "double", zipped({f"v2/{name}": files[name] for name in files} | links))
    assert reply.json["check"]["passed"], reply
    assert "accepted/packed.zip" in [each["name"] for each in reply.json["check"]["submissions"]]
    assert (server.folder / "problems/double/data/secret/again.ans").read_text() == "2\n"
    assert host.post("/ui/host/library/double/check")["passed"]


def test_a_replacement_must_pass_and_then_judges_in_every_contest(server):
    host, ada = server.host(), server.sign_up("ada").within("week-1")
    upload(host, "double", zipped(DOUBLE))
    host.post("/ui/host/contests", **contest_form({"id": "double", "time_limit": 3}))
    week = host.within("week-1")
    week.post("/ui/host/start")
    assert verdict(ada, RIGHT) == "AC"
    tripled = zipped(DOUBLE | TRIPLED)
    assert upload(host, "double", tripled).status == 409
    assert not upload(host, "double", tripled, "&replace=true").json["is_stored"]
    assert verdict(ada, TRIPLE) == "WA"
    assert upload(host, "double", tripled, "&replace=true&anyway=true").json["is_stored"]
    assert verdict(ada, TRIPLE) == "AC"
    assert ada.get("/ui/problems/double")["seconds"] == 3
    assert week.get("/ui/host/queue")["outdated"] == {"double": 2}
    assert [path.read_text() for path in server.folder.glob("problems/.old/*/double/*/*/2.ans")] \
        == ["4\n"]
    assert "Week 1" in refusal(host, "/ui/host/library/double/remove")[1]


def test_the_library_follows_its_folder(server):
    host = server.host()
    write_files(server.folder / "problems", {
        "zipped.zip": zipped(DOUBLE), "two words/1.in": "", "README.md": "",
        "broken/problem.yaml": "limits: [",
        **{f"broken/{name}": "" for name in cases("secret", 1)}})
    assert {key: each["name"] for key, each in own_problems(host).items()} == {
        "broken": "broken", "zipped": "Double"}
    assert host.get("/ui/host/library")["misnamed"] == ["two words"]
    for status, message in [refusal(host, "/ui/host/library/broken/open"),
                            refusal(host, "/ui/host/contests", **contest_form("broken"))]:
        assert status == 400 and "problem.yaml:" in message
    assert host.get("/ui/contests") == []
    host.post("/ui/host/library/zipped/remove")
    assert list(own_problems(host)) == ["broken"]
    assert len(list(server.folder.glob("problems/.old/*/zipped.zip"))) == 1
    assert refusal(host, "/ui/host/library/jump-game/remove")[0] == 409


def test_files_that_pass_a_check_are_the_ones_that_judge(server):
    host, preview = server.host(), server.host().within("library")
    problem = write_files(server.folder / "problems/double", DOUBLE)
    host.get("/ui/host/library")
    assert verdict(preview, RIGHT) == "AC"
    write_files(problem, TRIPLED)
    assert not host.post("/ui/host/library/double/check")["passed"]
    assert verdict(preview, TRIPLE) == "WA"
    write_files(problem, {"submissions/accepted/right.py": TRIPLE})
    assert host.post("/ui/host/library/double/check")["passed"]
    host.post("/ui/host/contests", **contest_form("double"))
    assert verdict(host.within("week-1"), TRIPLE) == "AC"


def test_a_derived_limit_outlasts_a_restart_whichever_contest_loads_it_first(server):
    host = server.host()
    upload(host, "double", zipped(DOUBLE | {"problem.yaml": CURRENT_HEADER}))
    for name in ["later", "now"]:
        host.post("/ui/host/contests", **contest_form("double", name=name))
    now = host.within("now")
    now.post("/ui/host/start")
    assert verdict(now, RIGHT) == "AC"
    seconds = now.get("/ui/problems/double")["seconds"]
    server.stop()
    slower = f"import time\nwhile time.process_time() < {seconds}: pass\n{RIGHT}"
    write_files(server.folder, {"problems/double/submissions/accepted/right.py": slower})
    server.start()
    assert now.get("/ui/problems/double")["seconds"] == seconds


def test_a_submission_that_waits_while_its_problem_is_withdrawn_blocks_nothing(server):
    host, ada = server.host(), server.sign_up("ada")
    upload(host, "double", zipped(DOUBLE))
    upload(host, "again", zipped(DOUBLE))
    withdrawn = [{"id": "double", "withdrawn": True}, "again"]
    sent = {}
    for name in ["kept", "deleted"]:
        host.post("/ui/host/contests", **contest_form("double", "again", name=name))
        host.within(name).post("/ui/host/start")
        sent[name] = ada.within(name).submit(RIGHT, problem="double")
        ada.within(name).judged(sent[name])
        host.within(name).post("/ui/host/settings", **contest_form(*withdrawn, name=name))
    assert "members have submitted" in refusal(host, "/ui/host/library/double/remove")[1]
    server.stop()
    query(server.folder, "UPDATE submissions SET verdict = NULL, round = 2", "site.db")
    server.start()
    host.within("kept").post("/ui/host/settings", **contest_form("double", "again"))
    assert ada.within("kept").judged(sent["kept"])["verdict"] == "AC"
    host.within("deleted").post("/ui/host/delete", name="deleted")
    assert ada.within("kept").submit(RIGHT, problem="again") > sent["deleted"]


def test_a_contest_is_scheduled_changed_and_deleted(server):
    host, ada = server.host(), server.sign_up("ada")
    for name in ["double", "again"]:
        upload(host, name, zipped(DOUBLE))
    for changes, cause in [({"start_time": in_hours(-0.2)}, "the start is in the past"),
                           ({"scoreboard_freeze_duration": "2:00:00"}, "the freeze is longer"),
                           ({"problems": []}, "a contest needs at least one problem"),
                           ({"languages": []}, "a contest needs at least one language"),
                           ({"name": None}, "a contest needs a name")]:
        status, message = refusal(host, "/ui/host/contests", **contest_form("double") | changes)
        assert status == 400 and message.startswith(cause)
    form = contest_form("double", "again", name="Vecka 1: Å", start_time=in_hours(24))
    assert [host.post("/ui/host/contests", **form | changes)["id"] for changes in
            [{}, {}, {"name": "Library"}, {"name": "Неделя"}]] == [
        "vecka-1-a", "vecka-1-a-2", "library-2", "contest"]
    week, team = host.within("vecka-1-a"), ada.within("vecka-1-a")
    assert team.ask("GET", "/ui/problems/double").status == 403
    settings = week.get("/ui/host/settings")
    week.post("/ui/host/settings", **settings)
    server.stop()
    server.start()
    assert week.get("/ui/host/settings") == settings

    week.post("/ui/host/start")
    assert verdict(team, RIGHT) == "AC"
    assert refusal(week, "/ui/host/settings", **settings | {"duration": "3:00:00"})[0] == 409
    again = settings["problems"][1]
    assert "withdrawn" in refusal(week, "/ui/host/settings", **settings | {"problems": [again]})[1]
    week.post("/ui/host/settings", **settings | {"problems": [again, {"id": "double",
                                                                      "withdrawn": True}]})
    assert [(each["label"], each["name"]) for each in team.get("/ui/state")["problems"]] == [
        ("B", "Double")]
    week.post("/ui/host/settings", **settings)
    assert team.get("/ui/board")["rows"][0]["score"]["num_solved"] == 1
    week.post("/ui/host/end")
    week.post("/ui/host/finalize")
    assert refusal(week, "/ui/host/settings", **settings | {"penalty_time": 5})[0] == 409

    assert refusal(week, "/ui/host/delete", name="Vecka")[0] == 400
    week.post("/ui/host/delete", name=form["name"])
    assert team.ask("POST", "/ui/submissions", program(RIGHT, problem="double")).status == 404
    assert ada.get("/ui/season") == [] and len(ada.get("/ui/contests")) == 3
    assert Client(server).within("vecka-1-a").ask("GET", "/").status == 200


def test_the_form_saves_what_was_typed_and_keeps_the_rest(server, visit):
    client = server.host()
    upload(client, "double", zipped(DOUBLE))
    client.post("/ui/host/contests", **contest_form(
        "double", scoreboard_type="score", start_time="2099-03-01T18:00:00Z", rated=False))
    before = client.within("week-1").get("/ui/host/settings")
    host = visit("host", server)
    host.log_in(server.username, server.password)
    host.find(".contests a").click()
    host.find("nav a", "Control").click()
    host.find("a", "Settings").click()
    host.fill(name="Renamed")
    host.find(".chosen .limit").send_keys("2.5\n")
    host.find(".controls")
    assert client.within("week-1").get("/ui/host/settings") == before | {
        "name": "Renamed", "problems": [before["problems"][0] | {"time_limit": 2.5}]}


def test_the_form_picks_problems_that_no_contest_has(server, visit):
    server.host().post("/ui/host/contests", **contest_form("count-multiples"))
    host = visit("host", server)
    host.log_in(server.username, server.password)
    host.follow("Contests", "New contest")
    host.choose("[aria-label='How many to pick']", "2")
    host.choose("[aria-label='Their difficulty']", "1-2")
    host.choose("[aria-label='Their topic']", "number-theory")
    host.press("Pick unused problems")
    assert "fit: 1, and not 2" in host.find("[role=alert]").text
    host.choose("[aria-label='Their topic']", "arrays")
    host.press("Pick unused problems")
    host.find(".chosen li:nth-child(2)")
    first, second = host.texts(".chosen li")
    assert "Second Largest" in first and "Pairs in a Boat" in second
    assert len(host.page.get_log("browser")) == 1, "the refusal"
