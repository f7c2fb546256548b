"""The page on which a host reveals a frozen board. resolver_test.c checks each step's ranking."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

from browsing import complaints, wait_for
from harness import write_files
from serving import RIGHT, Client, Server, make_contest, query

Keys = pytest.importorskip("selenium.webdriver", reason="needs python3-selenium").Keys

START_MS = 1577836800000
PAST = "start_time: 2020-01-01T00:00:00Z\nduration: 1:00:00\nscoreboard_freeze_duration: 0:30:00\n"
PROBLEMS = {f"problems/{name}/1.{kind}": "1\n" for name in "abc" for kind in ["in", "ans"]}
HOSTILE = "<img src=x>"
PLAY_BACK = """
const [resolution] = arguments;
return import("./static/lib/resolution.js").then(({ rowsAfter }) =>
    [0, resolution.steps.length].map((count) => rowsAfter(resolution, count)));
"""


def store_results(server, file, names, submissions):
    """Each submission is (team's index, problem, minute, verdict, scores)."""
    server.stop()
    with closing(sqlite3.connect(server.folder / file)) as database, database:
        [(contest,)] = database.execute("SELECT key FROM contests WHERE origin = 'files'")
        database.executemany(
            "INSERT INTO teams (key, contest, id, name, kind) VALUES (?, ?, ?, ?, 'official')",
            [(team + 1, contest, f"t{team}", name) for team, name in enumerate(names)])
        database.executemany(
            "INSERT INTO submissions (member, contest, team, problem, language, time_ms, verdict,"
            " scores) VALUES (1, ?, ?, ?, 'python3', ?, ?, ?)",
            [(contest, team + 1, problem, START_MS + minute * 60000, verdict, json.dumps(scores))
             for team, problem, minute, verdict, scores in submissions])
    server.start()


def press_keys(visitor, *keys):
    visitor.page.switch_to.active_element.send_keys(*keys)


def sees_order(visitor, *rows):
    wait_for(lambda: visitor.texts("tbody :is(.rank, .team)"),
             lambda seen: " ".join(seen) == " ".join(rows))


def test_a_host_reveals_a_board_and_only_then_unfreezes_it(judge, folder, browser, visit):
    club = make_contest(folder, PAST, {"problems.yaml": "[a, b, c]\n", **PROBLEMS})
    with Server(judge, club) as server:
        store_results(server, "contest.db", ["Ann", "Bob", HOSTILE], [
            (0, "a", 10, "AC", []), (1, "a", 10, "AC", []), (0, "b", 50, "WA", []),
            (2, "a", 31, "AC", []), (2, "b", 32, "AC", [])])
        frozen = Client(server).get("/ui/board")
        host = visit("host", server)
        host.log_in(server.username, server.password)
        host.go("host")
        host.find("a", "Resolver").click()
        host.sees(".commentary", f"Next: {HOSTILE}, problem A.")
        sees_order(host, "1 Ann", "1 Bob", f"3 {HOSTILE}")
        press_keys(host, " ")
        host.sees(".commentary", f"{HOSTILE} solved A. Next: {HOSTILE}, problem B.")
        press_keys(host, Keys.RIGHT)
        host.sees(".commentary", "solved B, and rises to rank 1. Bob shares rank 2 so far.")
        host.page.refresh()
        sees_order(host, f"1 {HOSTILE}", "2 Ann", "2 Bob")
        host.sees("[aria-current=step] .team", "Bob")
        host.press("Back")
        sees_order(host, "1 Ann", "1 Bob", f"3 {HOSTILE}")
        press_keys(host, " ", Keys.PAGE_DOWN)
        host.sees(".commentary", "Next: Ann, problem B.")
        host.press("Next")
        host.sees(".commentary", "Ann did not solve B. Ann shares rank 2.")
        press_keys(host, " ")
        host.sees(".commentary", f"{HOSTILE} takes rank 1.")
        assert "Unfreeze" not in host.texts("button")
        press_keys(host, " ", " ")
        host.sees(".commentary", "All results are revealed.")
        assert host.texts("main img") == []
        assert Client(server).get("/ui/board") == frozen
        host.confirm("Unfreeze")
        assert Client(server).get("/ui/board")["rows"][0]["team_id"] == "t2"

        server.stop()
        query(club, "UPDATE submissions SET verdict = 'AC'")
        server.start()
        host.page.refresh()
        host.sees(".resolver [role=alert]", "The results have changed")
        press_keys(host, " ")
        host.sees(".commentary", "solved A.")
        host.find("a", "Close").click()
        host.find("a", "Resolver").click()
        host.sees(".commentary", f"Next: {HOSTILE}, problem A.")


@pytest.mark.parametrize("kind", ["pass-fail", "score"])
def test_a_large_contest_of_a_site_goes_from_its_frozen_board_to_its_final_one(
        judge, folder, browser, visit, kind):
    club = write_files(folder / "club", {
        "site.yaml": "name: Club\n", "contests/one/problems.yaml": "[a, b, c]\n",
        "contests/one/contest.yaml": f"{PAST}scoreboard_type: {kind}\n", **PROBLEMS})
    choose = random.Random(47).choice
    results = [("AC", [30, 70]), ("WA", [30, 0]), ("TLE", [0, 70]), ("WA", [0, 0]), ("CE", [0])]
    with Server(judge, club) as server:
        store_results(server, "site.db", [f"Team {team}" for team in range(60)], [
            (choose(range(60)), choose("abc"), choose([5, 25, 45, 55]), *choose(results))
            for _ in range(300)])
        client, host = server.host().within("one"), visit("host", server)
        final = client.get("/ui/host/board")["rows"]
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-reduced-motion", "value": "reduce"}]})
        host.log_in(server.username, server.password)
        host.find(".contests a").click()
        host.find("nav a", "Control").click()
        host.find("a", "Resolver").click()
        host.find(".resolver")
        assert host.page.execute_script(PLAY_BACK, client.get("/ui/host/resolver")) == [
            client.get("/ui/board")["rows"], final]

        def cursor():
            """Its place, whether its row and Next are in view, and how many things are moving."""
            return host.page.execute_script("""
                const row = document.querySelector("[aria-current=step]");
                const isInView = (element) => {
                  const { left, top, width, height } = element.getBoundingClientRect();
                  return document.elementFromPoint(left + width / 2, top + height / 2) === element;
                };
                return [row.ariaRowIndex - 2,
                  [row.querySelector(".team"), document.querySelector(".next")].every(isInView),
                  document.getAnimations().length];""")

        assert cursor() == [59, True, 0]
        press_keys(host, Keys.SHIFT, Keys.RIGHT)
        assert cursor() == [49, True, 0]
        host.fill(rank="3\n")
        assert cursor() == [sum(row["rank"] <= 3 for row in final) - 1, True, 0]
        assert client.get("/ui/state")["contest"]["is_frozen"]


def test_it_refuses_until_every_result_is_known(judge, folder, browser, visit):
    def refusal():
        reply = server.host().ask("GET", "/ui/host/resolver")
        assert reply.status == 409
        return reply.json["message"]

    with Server(judge, make_contest(folder)) as server:
        host, team = server.host(), server.sign_up("ada")
        host.post("/ui/host/start")
        team.judged(team.submit(RIGHT))
        page = visit("host", server)
        page.log_in(server.username, server.password)
        page.go("resolver")
        page.sees("[role=alert]", "opens when the contest is over")
        host.post("/ui/host/end")
        page.sees("[role=alert]", "ended without a freeze")
        page.go("host")
        # The queue knows nothing of this change, so the submission goes on waiting.
        query(server.folder, "UPDATE contests SET freeze_at_ms = 0")
        query(server.folder, "UPDATE submissions SET verdict = NULL")
        assert refusal() == "submission 1 is not judged yet"
        query(server.folder, "UPDATE submissions SET verdict = 'JE'")
        assert refusal() == "submission 1 is a judge error; rejudge it first"
        host.post("/ui/host/rejudge", submission=1)
        team.judged(1)
        assert len(host.get("/ui/host/resolver")["steps"]) == 2
    assert complaints(browser, "/ui/host/resolver", "net::ERR_") == []
