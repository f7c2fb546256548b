"""judge import: a contest's folder, with its results, becomes a contest of a site."""

import os
import shutil

from harness import REPOSITORY, write_files
from hosting import contest_form
from serving import PASSWORD, RIGHT, WRONG, Server, make_contest, query

SITE = {
    "site.yaml": "name: Club\n",
    "contests/one/contest.yaml": "practice: true\n",
    "contests/one/problems.yaml": "- first\n",
    "problems/first/sample.in": "plain 1\n", "problems/first/sample.ans": "plain\n",
}


def make_site(judge, folder, more=()):
    site = write_files(folder / "site", SITE | dict(more))
    for path in [site, *site.rglob("*")]:
        os.chown(path, judge.uid, -1)
    return site


def run_import(judge, *arguments, status=0):
    result = judge("import", *arguments, helper="judge-contest")
    assert result.status == status, result
    return result


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def standings(client):
    board = client.get("/ui/board")
    return [(board["teams"][row["team_id"]], row["rank"], row["score"],
             [{**cell, "problem_id": ""} for cell in row["problems"]]) for row in board["rows"]]


def test_format_1_comes_whole_and_only_once(judge, folder):
    old = shutil.copytree(REPOSITORY / "tests/fixtures/contest-1", folder / "old")
    query(old, "UPDATE clock SET finalized_ms = started_ms + 7200000, thawed_ms = started_ms")
    twin = shutil.copytree(old, folder / "twin")
    twin.chmod(0o777)
    (twin / "contest.db").chmod(0o666)
    site, before = make_site(judge, folder), contents(old)
    [report] = run_import(judge, old, site, "--json").lines
    assert (report["contest"], report["submissions"]) == ("kept", 6)
    assert contents(old) == before
    for flags in [(), ("--id", "again", "--all-same")]:
        assert "already, as kept" in run_import(judge, old, site, *flags, status=2).stderr

    with Server(judge, twin) as alone, Server(judge, site) as server:
        was, host = alone.log_in("host", "host password"), server.host().within("kept")
        assert host.judged(6)["verdict"] == was.judged(6)["verdict"] == "AC"
        for number in range(1, 6):
            assert host.get(f"/ui/submissions/{number}") == was.get(f"/ui/submissions/{number}")
        for path in ["/ui/board", "/ui/clarifications"]:
            assert host.get(path) == was.get(path)
        assert host.get("/ui/state")["contest"] == {
            **was.get("/ui/state")["contest"], "origin": "browser", "allows_signup": True}
        red = server.log_in("red", "red password")
        assert [(row["name"], row["rating"]) for row in red.get("/ui/season")] == [
            ("Équipe rouge", 100), ("Team Blue", 50)]
        server.log_in("blue", "blue password")
        for name in ["host", "gone"]:
            login = {"username": name, "password": f"{name} password"}
            assert red.ask("POST", "/ui/login", login).status == 401


def test_nobody_gains_anothers_submissions_in_a_running_site(judge, folder):
    accounts = f"- {{username: cy, password: {PASSWORD}}}\n"
    cup = make_contest(folder, "duration: 1:00:00\nsignup: true\n", {"accounts.yaml": accounts})
    site = make_site(judge, folder)
    with Server(judge, cup) as server:
        host = server.host()
        host.post("/ui/host/start")
        for client, source in [(server.sign_up("ada", "Ada Cup"), RIGHT),
                               (server.sign_up("bob"), WRONG), (server.log_in("cy"), RIGHT)]:
            client.judged(client.submit(source))
        question = client.post("/ui/clarifications", text="why?", problem="first")["id"]
        host.post("/ui/clarifications", text="because", reply_to_id=question)
        host.post("/ui/host/rejudge", submission=2)
        host.judged(2)
        for action in ["end", "finalize"]:
            host.post(f"/ui/host/{action}")
        board = standings(host)
        assert "is being served" in run_import(judge, cup, site, status=2).stderr

    with Server(judge, site) as server:
        ada, bob, cy = server.sign_up("ada", "Ada Site"), *map(server.sign_up, ["bob", "cy"])
        ada.within("one").judged(ada.within("one").submit(WRONG))
        ada.within("one").post("/ui/clarifications", text="mine")
        refusal = run_import(judge, cup, site, status=2).stderr
        assert 'ada is "Ada Cup" in the contest, and "Ada Site" in the site' in refusal
        assert "bob is" in refusal and "cy is" not in refusal
        for flags, cause in [("--same ada=host", "is a host"), ("--same ada=cy", "both be"),
                             ("--new ada=bob", "is taken"), ("--same eve", "no account eve"),
                             ("--same ada=eve", "no member eve"), ("--id one", "with the id one")]:
            assert cause in run_import(judge, cup, site, "--all-same", *flags.split(),
                                       status=2).stderr
        choices = ["--new", "ada=ada2", "--same", "bob"]
        assert "Would import" in run_import(judge, cup, site, *choices, "--dry-run").stdout
        assert "pausing" not in server.stderr and os.listdir(site / "problems") == ["first"]

        report = run_import(judge, cup, site, *choices).stdout
        assert "is the member cy (cy): both have the same password" in report
        assert "is added as first-2" in report
        assert standings(bob.within("club")) == board
        assert [each["id"] for each in bob.within("club").get("/ui/submissions")] == [3]
        assert len(server.host().within("club").get("/ui/submissions/3")["history"]) == 1
        assert sorted((each["id"], each["reply_to_id"], each["problem"]) for each in
                      cy.within("club").get("/ui/clarifications")) == [
            (2, None, "first-2"), (3, 2, "first-2")]
        assert [(row["name"], row["rating"]) for row in ada.get("/ui/season")] == [
            ("Ada Cup", 100), ("cy", 100), ("bob", 0)]

        late = ada.within("club")
        own = late.judged(late.submit(WRONG, problem="first-2"))
        assert own["verdict"] == "WA" and late.ask("GET", "/ui/submissions/2").status == 404
        assert server.log_in("ada2").within("club").get("/ui/submissions/2")["verdict"] == "AC"
        log = server.host().within("club").get("/ui/host/log")["entries"]
        assert [entry["text"] for entry in log] == [
            f"Imported the contest from {cup}.", "Made the results final.",
            "Ended the contest early.", "Rejudged submission 3.", "Started the contest."]


def test_a_problem_that_the_site_has_is_shared_and_a_host_is_not_let_in(judge, folder):
    old = shutil.copytree(REPOSITORY / "tests/fixtures/contest-1", folder / "old")
    site = make_site(judge, folder, {str(path.relative_to(old)): content for path, content in
                                     contents(old / "problems").items()})
    [report] = run_import(judge, old, site, "--json").lines
    assert [(each["id"], each["is_new"]) for each in report["problems"]] == [("twice", False)]
    assert "a host who is disabled" in report["accounts"][1]["words"]
    assert "has no site.yaml" in run_import(judge, site, old, status=2).stderr


def test_an_import_takes_neither_a_members_name_nor_a_deleted_contests_log(judge, folder):
    old = shutil.copytree(REPOSITORY / "tests/fixtures/contest-1", folder / "old")
    site = make_site(judge, folder)
    with Server(judge, site) as server:
        host = server.host()
        server.sign_up("azure", "team blue")
        gone = host.post("/ui/host/contests", **contest_form("first"))["id"]
        host.within(gone).post("/ui/host/delete", name="Week 1")
        assert 'is named "Team Blue (2)"' in run_import(judge, old, site).stdout
        names = {each["username"]: each["name"] for each in host.get("/ui/host/accounts")}
        assert (names["azure"], names["blue"]) == ("team blue", "Team Blue (2)")
        assert "Team Blue" in host.within("kept").get("/ui/board")["teams"].values()
        assert len(host.within("kept").get("/ui/host/log")["entries"]) == 1


def test_results_that_were_moved_into_a_site_are_not_passed_over_in_silence(judge, folder):
    with Server(judge, make_site(judge, folder, {"contests/one/contest.db": ""})) as server:
        assert "contests/one/contest.db: is not read" in server.stderr
