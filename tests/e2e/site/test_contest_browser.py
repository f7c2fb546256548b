"""Contests played in Chromium, by a host and teams."""

import math
import time

import pytest

from browsing import complaints, wait_for
from clustering import Cluster
from harness import REPOSITORY, write_files
from serving import Server

Keys = pytest.importorskip("selenium.webdriver", reason="needs python3-selenium").Keys

HOSTILE = "<img src=x onerror=alert(1)>"
RIGHT = REPOSITORY / "problems/jump-game/submissions/accepted/stop_when_end_in_reach.c"
WRONG = f"print('true')  # {HOSTILE}\n"
SUM = "print(sum(map(int, input().split())))"


def make_cup(folder, settings):
    return write_files(folder, {
        "contest.yaml": f"name: Spring Cup\nsignup: true\nlanguages: [c, python3]\n{settings}\n",
        "problems.yaml": "- {id: jump-game, label: A}\n- {id: sum, label: B}\n",
        "problems/sum/1.in": "1 2\n",
        "problems/sum/1.ans": "3\n",
        "problems/sum/attachments/testing tool #1.py": SUM,
    })


def submit(team, problem, code, *verdicts, language="python3"):
    team.go(f"problems/{problem}")
    team.sees(f".problem-tabs [aria-current][href$={problem}]", "")
    team.write(language, code)
    team.press("Submit")
    team.sees(".submissions .pill", *verdicts)


def read_and_try(team):
    team.find(".problems a").click()
    team.find(".statement-text .katex")
    team.press("Copy")
    team.find("button", "Copied")
    team.sees(".draft-hint", "whole program")
    team.write("c", "# pasted before choosing")
    team.choose(".solution select", "python3")
    wait_for(lambda: "def " in team.texts(".CodeMirror")[0])
    team.press("Submit")
    team.sees("[role=alert]", "still the starter code")
    team.press("Use it as Python 3")
    team.sees(".CodeMirror", "pasted before choosing")
    team.write("python3", WRONG)
    team.page.refresh()
    team.sees(".CodeMirror", WRONG.split()[0])
    team.find(".CodeMirror").click()
    team.page.switch_to.active_element.send_keys(Keys.ESCAPE)
    assert team.page.switch_to.active_element.text == "Run samples"
    team.page.switch_to.active_element.send_keys(Keys.ENTER)
    team.sees(".trial h2", "wrong answer")
    team.find("label", "Own input").click()
    team.find(".own-input").send_keys(Keys.CONTROL, "v")
    assert team.find(".own-input").get_property("value").split() == team.texts(
        ".sample pre")[0].split()
    team.write("python3", f"print({HOSTILE!r})")
    team.press("Run")
    team.sees(".trial .box", "", HOSTILE)


def ask_and_answer(host, asker, other):
    asker.go("clarifications")
    asker.fill(text=f"May n be 0? {HOSTILE}")
    asker.press("Ask")
    host.sees(".badge", "1")
    host.go("clarifications")
    host.confirm("Answer", text="No.")
    host.sees(".badge")
    asker.sees(".message p", HOSTILE, "No.")
    host.fill(text="Pizza is here.")
    host.press("Announce")
    other.sees(".badge", "1")
    other.go("clarifications")
    other.sees(".message p", "Pizza is here.")
    other.sees(".badge")


def inspect_and_rejudge(host):
    host.go("submissions")
    host.sees(".submissions .name", HOSTILE, "Team Heap")
    host.choose("[name=verdict]", "WA")
    host.sees(".submissions .name", "Team Heap")
    host.find(".submissions .id").click()
    host.sees(".listing", HOSTILE)
    host.confirm("Rejudge")
    host.sees(".earlier .pill", "WA")
    host.sees("h1 .pill", "wrong answer")
    host.go("host")
    host.confirm("Reload")


def test_a_host_and_two_teams_play_a_whole_contest(judge, folder, browser, visit):
    with Server(judge, make_cup(folder, "duration: 1:00:00")) as server:
        host, heap, trie = (visit(name, server) for name in ["host", "heap", "trie"])
        host.log_in(server.username, server.password)
        heap.sign_up("heap", "Team Heap")
        trie.sign_up("trie", HOSTILE)
        heap.sees(".waiting", "Waiting for the host")
        host.go("host")
        host.confirm("Start")
        started = time.time()
        heap.sees(".top .clock", "0:59:")

        read_and_try(heap)
        submit(heap, "jump-game", WRONG, "wrong answer")
        trie.find(".problems a").click()
        trie.find("[type=file]").send_keys(str(RIGHT))
        trie.sees(".uploads code", RIGHT.name)
        trie.press("Submit")
        trie.sees(".submissions .pill", "accepted")
        ask_and_answer(host, heap, trie)
        inspect_and_rejudge(host)

        trie.go("scoreboard")
        trie.sees("tbody .team", HOSTILE, "Team Heap")
        trie.sees(".mine .cell.first", "1 try")
        host.confirm("Freeze")
        submit(heap, "jump-game", RIGHT.read_text(), "accepted", "wrong answer", language="c")
        submit(heap, "sum", SUM, "accepted")
        trie.sees(".frozen", "frozen")
        trie.sees("tbody .cell.open", "1 + 1", "0 + 1")
        host.go("scoreboard")
        host.press("Unfrozen")
        host.sees("tbody .team", "Team Heap", HOSTILE)
        assert complaints(browser) == []

        # The hour is cut short while the server is down.
        server.stop()
        trie.sees(".offline", "connection is lost")
        minutes, seconds = divmod(math.ceil(time.time() - started) + 2, 60)
        make_cup(folder, f"duration: 0:{minutes:02}:{seconds:02}")
        server.start()
        for visitor in [host, heap, trie]:
            visitor.sees(".top .clock", "Contest over")
            visitor.sees(".offline")
        assert complaints(browser, "net::ERR_") == []

        host.go("host")
        host.confirm("Finalize")
        trie.sees(".top .clock", "Final")
        trie.sees("tbody .team", HOSTILE, "Team Heap")
        host.confirm("Unfreeze")
        trie.sees("tbody .team", "Team Heap", HOSTILE)
        trie.sees(".frozen")
        assert trie.texts("main img") == []

        heap.go("problems/jump-game")
        heap.press("Editorial")
        heap.sees(".sample")
        heap.find(".submissions .id", "#1").click()
        heap.press("Explain")
        heap.sees(".explanation h3", "An input on which it fails")


def test_a_contest_by_points_counts_down_and_is_extended(judge, folder, visit):
    start = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + 1800))
    settings = f"duration: 1:00:00\nscoreboard_type: score\nstart_time: {start}"
    with Server(judge, make_cup(folder, settings)) as server:
        host, team = visit("host", server), visit("team", server)
        host.log_in(server.username, server.password)
        host.go("accounts")
        host.confirm("Add an account", name="Team Heap", username="heap", password="a long one")
        team.log_in("heap", "a long one")
        team.sees(".countdown", "0:29:")
        host.go("host")
        host.confirm("Start")
        host.confirm("Extend", minutes="30")
        team.sees(".top .clock", "1:29:")
        submit(team, "jump-game", RIGHT.read_text(), "100 / 100", language="c")
        host.go("scoreboard")
        host.sees("tbody .total", "100")


def test_practice_has_no_clock_and_fits_a_phone(judge, folder, browser, visit):
    with Server(judge, make_cup(folder, "practice: true")) as server:
        team = visit("team", server)
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        team.fill(username="nobody", password="not a password\n")
        team.sees("[role=alert]", "password")
        assert complaints(browser, "/ui/login") == []
        team.sign_up("heap", "Team Heap")
        submit(team, "sum", SUM, "accepted")
        assert team.texts(".clock") == []
        link = team.find(".attachments a", "testing tool #1.py")
        fetch = "return fetch(arguments[0].href).then((reply) => reply.text())"
        assert team.page.execute_script(fetch, link) == SUM
        for address, part in [("problems/jump-game", ".katex"), ("submissions/1", ".listing"),
                              ("submissions", ".submissions"), ("scoreboard", ".standings")]:
            team.go(address)
            team.find(part)
            assert team.page.execute_script("return document.body.scrollWidth") <= 390
        team.press("Log out")
        team.find("button", "Log in")


def test_the_host_filters_by_a_team_of_two_accounts_as_one(judge, folder, visit):
    write_files(folder, {"accounts.yaml": (
        "- {username: ann, password: first secret, name: Team Heap, team_id: heap}\n"
        "- {username: bob, password: second secret, team_id: heap}\n")})
    with Server(judge, make_cup(folder, "practice: true")) as server:
        host = visit("host", server)
        host.log_in(server.username, server.password)
        host.go("submissions")
        host.sees("select[name=team] option", "Any team", "Team Heap")


def test_the_host_reads_why_a_worker_refused_a_submission(judge, folder, visit):
    write_files(folder, {"no-c.yaml": "c:\n  compile: [no-such-compiler]\n"})
    with Cluster(folder) as cluster, \
            Server(judge, make_cup(folder, "practice: true"), "--cluster", cluster.url) as server:
        cluster.worker(judge, "bare", "-j1", env={"JUDGE_LANGUAGES": str(folder / "no-c.yaml")})
        team, host = server.sign_up("heap"), visit("host", server)
        refused = team.judged(team.submit("int main(void) {}\n", name="a.c", problem="sum"))
        assert refused["verdict"] == "JE" and "no-such-compiler" not in str(refused)
        host.log_in(server.username, server.password)
        host.go("submissions/1")
        host.sees(".full .box", "worker bare: a.c: C is not installed")
