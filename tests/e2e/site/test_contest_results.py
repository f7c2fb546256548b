"""What a running contest keeps from its teams, and what keeps its results from changing."""

import csv
import hashlib
import http.client
import io
import shutil
import zipfile
from contextlib import closing
from datetime import date, timedelta
from urllib.parse import urlsplit

import pytest

from harness import REPOSITORY, write_files
from serving import (MARKER, PASSWORD, RIGHT, WRONG, Client, Server, make_contest, program, query,
                     refused_start)

HOUR = "duration: 1:00:00\n"
PAST = f"{date.today() - timedelta(2)}T10:00:00Z"
SECOND = {"problems/second/1.in": "plain 1\n", "problems/second/1.ans": "plain\n"}
TELLING_NAME = {"problems/first/random-yes-01.in": "yes 47\n",
                "problems/first/random-yes-01.ans": "yes\n"}
EXITS_WITH_INPUT = """
word, number = input().split()
print(word)
raise SystemExit(int(number) if word == "yes" else 0)
"""


def ranking(client):
    return [(row["team_id"], row["score"]["num_solved"]) for row in client.get("/ui/board")["rows"]]


def play(server, **sources):
    """Starts the contest, has each team sign up and submit its source, and returns the host."""
    host = server.host()
    host.post("/ui/host/start")
    for name, source in sources.items():
        team = server.sign_up(name)
        team.judged(team.submit(source))
    return host


def account_id(host, username):
    return next(each["id"] for each in host.get("/ui/host/accounts")
                if each["username"] == username)


@pytest.mark.parametrize("setting, is_shown", [("", False), ("show_tests: true\n", True)])
def test_a_team_learns_of_secret_tests_only_if_the_contest_says_so(judge, folder, setting,
                                                                   is_shown):
    club = make_contest(folder, HOUR + setting,
                        {"problems/first/judge.yaml": "reveal: all\n", **TELLING_NAME})
    with Server(judge, club) as server:
        host, team = play(server), server.sign_up("ada")

        def told():
            views = [team.get(f"/ui/submissions/{number}")["view"] for number in (1, 2)]
            return [mark in str(views) for mark in ("random-yes-01", "47", MARKER)]

        assert team.judged(team.submit(EXITS_WITH_INPUT))["verdict"] == "RTE"
        assert team.judged(team.submit(WRONG))["verdict"] == "WA"
        assert told() == [is_shown] * 3
        host.post("/ui/host/end")
        assert told() == [True] * 3


def test_neither_times_nor_kinds_of_failure_tell_of_secret_tests(judge, folder):
    club = make_contest(folder, HOUR + "scoreboard_type: score\n", {"problems.yaml": "- twice\n"})
    shutil.copytree(REPOSITORY / "tests/fixtures/contest-1/problems/twice", club / "problems/twice")
    with Server(judge, club) as server:
        host, team = play(server), server.sign_up("ada")
        groups = team.judged(team.submit("print(2)\n", problem="twice"))["view"]["groups"]
        assert [(each["earned"], "code" in each) for each in groups] == [(30, False), (0, False)]
        for client, shows_times in [(team, False), (host, True)]:
            judgement, = client.get("/api/contests/club/judgements")
            assert ("max_run_time" in judgement) == shows_times
            assert (judgement["start_time"] != judgement["end_time"]) == shows_times


def test_a_request_that_is_held_open_across_the_freeze_sees_nothing_after_it(judge, folder):
    with Server(judge, make_contest(folder)) as server:
        host, team = play(server), server.sign_up("ada")
        with closing(http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60)) as held:
            held.request("GET", "/api/contests/club/judgements", headers={"Content-Length": "2"})
            host.get("/ui/state")
            host.post("/ui/host/freeze")
            team.judged(team.submit(RIGHT))
            held.send(b"{}")
            assert held.getresponse().read().strip() == b"[]"


@pytest.mark.parametrize("start", ["", f"start_time: {PAST}\n"], ids=["by hand", "by the clock"])
def test_a_spell_as_practice_leaves_the_results(judge, folder, start):
    timed = "duration: 8000:00:00\n" + start
    with Server(judge, make_contest(folder, timed)) as server:
        team = server.sign_up("ada")
        if not start:
            play(server)
        team.judged(team.submit(RIGHT))
        server.host().post("/ui/host/end")
        before = team.get("/ui/state")["contest"]
        for settings in ["practice: true\n", timed]:
            server.stop()
            make_contest(folder, settings)
            server.start()
            assert ranking(team) == [("ada", 1)]
        assert team.get("/ui/state")["contest"] == before
        server.stop()
        make_contest(folder, "practice: true\n")
        server.start()
    club = make_contest(folder, HOUR + "start_time: 2099-01-01T10:00:00Z\n")
    assert "would no longer count" in refused_start(judge, club)


def test_a_rehearsal_that_was_ended_does_not_shorten_the_contest(judge, folder):
    start = f"duration: 8000:00:00\nstart_time: {PAST}\n"
    with Server(judge, make_contest(folder, start)) as server:
        server.host().post("/ui/host/end")
        server.stop()
        make_contest(folder, HOUR + "start_time: 2099-01-01T10:00:00Z\n")
        server.start()
        assert Client(server).get("/ui/state")["contest"]["duration_ms"] == 3600 * 1000


def test_a_team_that_was_made_a_host_by_mistake_gets_its_results_back(judge, folder):
    entry = "- {username: ada, type: %s, password: " + PASSWORD + "}\n"
    club = make_contest(folder, "practice: true\n", {"accounts.yaml": entry % "team"})
    with Server(judge, club) as server:
        team = server.log_in("ada")
        team.judged(team.submit(RIGHT))
        for kind, expected in [("admin", []), ("team", [("ada", 1)])]:
            server.stop()
            write_files(club, {"accounts.yaml": entry % kind})
            server.start()
            assert ranking(Client(server)) == expected


def test_nobody_signs_up_into_a_strangers_team(judge, folder):
    email = "ada@example.org"
    with Server(judge, make_contest(folder)) as server:
        team_id = "team-" + hashlib.sha256(email.encode()).hexdigest()[:16]
        body = {"username": team_id, "password": PASSWORD}
        assert Client(server).ask("POST", "/ui/signup", body).status == 409
        assert server.sign_up(email).get("/ui/state")["me"]["team_id"] == team_id


def test_practice_that_is_given_a_later_start_has_not_started(judge, folder):
    with Server(judge, make_contest(folder, "practice: true\n")) as server:
        team = server.sign_up("ada")
        assert team.ask("GET", "/ui/problems/first").status == 200
        server.stop()
        make_contest(folder, HOUR + "start_time: 2099-01-01T10:00:00Z\n")
        server.start()
        assert team.ask("GET", "/ui/problems/first").status == 403


@pytest.mark.parametrize("settings", ["duration: 0:00:00.001\n", "practice: true\n"])
def test_final_results_stay_until_they_are_reopened(judge, folder, settings):
    with Server(judge, make_contest(folder)) as server:
        host = play(server, ada=RIGHT, bob=WRONG)
        host.post("/ui/host/end")
        host.post("/ui/host/finalize")
        host.post(f"/ui/host/accounts/{account_id(host, 'ada')}", is_disabled=True)
        host.post("/ui/host/accounts", username="late", password=PASSWORD)
        for name in ["bob", "late"]:
            team = server.log_in(name)
            assert team.judged(team.submit(RIGHT))["verdict"] == "AC"
        server.stop()
        make_contest(folder, settings)
        server.start()
        assert "the results are final" in server.stderr
        assert ranking(host) == [("ada", 1), ("bob", 0)]
        host.post("/ui/host/reopen")
        assert "ada" not in dict(ranking(host))


def test_a_problem_with_results_is_renamed_or_withdrawn_only_on_purpose(judge, folder):
    club = make_contest(folder, more=SECOND)
    with Server(judge, club) as server:
        host = play(server, ada=RIGHT)
        server.stop()
        (club / "problems/first").rename(club / "problems/word")
        write_files(club, {"problems.yaml": "- word\n"})
        assert 'add "was: first"' in refused_start(judge, club)
        write_files(club, {"problems.yaml": "- {id: word, was: first}\n"})
        server.start()
        assert ranking(host) == [("ada", 1)]
        server.stop()
        write_files(club, {"problems.yaml": "- second\n- {id: word, withdrawn: true}\n"})
        server.start()
        assert ranking(host) == [("ada", 0)]


def test_a_listed_username_with_results_changes_only_on_purpose(judge, folder):
    entry = "- {username: %s, password: " + PASSWORD + "}\n"
    club = make_contest(folder, "practice: true\n", {"accounts.yaml": entry % "ada"})
    with Server(judge, club) as server:
        team = server.log_in("ada")
        team.judged(team.submit(RIGHT))
        server.stop()
        write_files(club, {"accounts.yaml": entry % "lovelace"})
        assert 'add "was: ada"' in refused_start(judge, club)
        write_files(club, {"accounts.yaml": entry % "lovelace, was: ada"})
        server.start()
        assert [solved for _, solved in ranking(Client(server))] == [1]
        assert len(server.log_in("lovelace").get("/ui/submissions")) == 1


def test_a_folder_is_not_used_again_for_another_week(judge, folder):
    with Server(judge, make_contest(folder)) as server:
        play(server, ada=RIGHT)
    club = make_contest(folder, HOUR + "start_time: 2099-01-01T10:00:00Z\n")
    assert "make another folder" in refused_start(judge, club)


def test_a_submission_that_is_sent_again_is_stored_once(judge, folder):
    club = make_contest(folder, "practice: true\nsubmissions_per_minute: 2\n")
    with Server(judge, club) as server:
        ada, bob = server.sign_up("ada"), server.sign_up("bob")
        sent = [team.post("/ui/submissions", **program(WRONG, token=token))["id"]
                for team, token in [(ada, "one"), (ada, "one"), (bob, "one"), (ada, "two")]]
        assert sent == [1, 1, 2, 3]
    assert query(club, "SELECT count(*) FROM submissions") == [(3,)]


def test_the_exports_agree_with_the_board(judge, folder):
    club = make_contest(folder)
    with Server(judge, club) as server:
        host = play(server, ada=RIGHT, gone=RIGHT)
        ada = server.log_in("ada")
        ada.judged(ada.submit(WRONG))
        host.post(f"/ui/host/accounts/{account_id(host, 'gone')}", is_disabled=True)
        download = host.ask("GET", "/ui/host/submissions.zip").content
        with zipfile.ZipFile(io.BytesIO(download)) as got:
            assert {name: got.read(name).decode() for name in got.namelist()} == {
                "ada/first/a.py": RIGHT}
        query(club, "UPDATE submissions SET verdict = NULL, round = 2 WHERE id = 1")
        table = host.ask("GET", "/ui/host/results.csv").content.decode("utf-8-sig")
        assert [(row["id"], row["A"]) for row in csv.DictReader(io.StringIO(table))] == [
            ("ada", "pending")]
