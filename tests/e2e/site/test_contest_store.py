"""contest.db: each released format opens whole, and what cannot be used is left as it was."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from harness import REPOSITORY
from serving import Client, Server, query, refused_start

API = "/api/contests/kept"
MINUTE_MS = 60_000
START_MS = 978_307_200_000  # 2001-01-01 00:00 UTC
COOKIE = "judge-kept=3-s548cfu77frn3hcbb8stnfvbzvgewqzp58uyq28x"

RIGHT = "print(2 * int(input()))\n"
SMALL_ONLY = "print(2)  # zwölf\n"
LARGE_ONLY = "from twice import twice\n\nprint(twice(int(input())))\n"
HELPER = "def twice(n):\n    return 2 * n if n > 1 else 0\n"


@pytest.fixture
def club(folder):
    """A copy of the contest in format 1."""
    return shutil.copytree(REPOSITORY / "tests/fixtures/contest-1", folder / "kept #1?%")


def fields(objects, *keys):
    return [tuple(each[key] for key in keys) for each in objects]


def check_logins(server):
    assert server.password is None, "the host's account was made anew"
    returning = Client(server)
    returning.headers["Cookie"] = COOKIE
    assert returning.get("/ui/state")["me"]["username"] == "red"
    for username in ["red", "blue"]:
        server.log_in(username, f"{username} password")
    login = {"username": "gone", "password": "gone password"}
    assert Client(server).ask("POST", "/ui/login", login).status == 401
    host = server.log_in("host", "host password")
    assert fields(host.get("/ui/host/accounts"), "username", "name", "is_host", "is_disabled") == [
        ("blue", "Team Blue", False, False), ("host", "host", True, False),
        ("red", "Équipe rouge", False, False), ("gone", "Team Gone", False, True)]
    return host


def check_submissions(host):
    kept = [host.get(f"/ui/submissions/{number}") for number in range(1, 6)]
    assert fields(kept, "team_id", "language", "contest_ms", "verdict", "score") == [
        ("red", "python3", 10 * MINUTE_MS, "WA", 30), ("red", "python3", 20 * MINUTE_MS, "WA", 70),
        ("gone", "python3", 30 * MINUTE_MS, "AC", 100), ("blue", "c", 40 * MINUTE_MS, "CE", 0),
        ("blue", "python3", 65 * MINUTE_MS, "WA", 30)]
    assert [fields(each["files"], "name", "text") for each in kept] == [
        [("a.py", SMALL_ONLY)], [("main.py", LARGE_ONLY), ("twice.py", HELPER)],
        [("a.py", RIGHT)], [("a.c", "int main(void) { return missing; }\n")],
        [("a.py", SMALL_ONLY)]]
    assert [fields(each["history"], "verdict") for each in kept] == [[("AC",)], [], [], [], []]
    assert fields(kept[0]["view"]["groups"], "code", "earned") == [("AC", 30), ("WA", 0)]
    assert 'expected "100", got "2"' in kept[0]["full"]["judge_message"]
    assert "missing" in kept[3]["view"]["log"]

    waiting = host.judged(6)
    assert (waiting["verdict"], waiting["counts"]) == ("AC", False)
    explained = host.post("/ui/submissions/1/explain")
    assert {"label": "Expected", "text": "100"} in explained["fields"], explained


def check_clarifications(server, host):
    assert fields(host.get("/ui/clarifications"), "author", "to_team_id", "reply_to_id", "problem",
                  "text", "time_ms", "is_answered") == [
        ("Équipe rouge", None, None, "twice", "Is n ≥ 1?", START_MS + MINUTE_MS, True),
        ("host", "red", 1, "twice", "Yes.", START_MS + 2 * MINUTE_MS, False),
        ("host", None, None, None, "Ten more minutes.", START_MS + 3 * MINUTE_MS, False)]
    assert fields(Client(server).get("/ui/clarifications"), "id") == [(3,)]


def check_clock_and_board(public):
    state = public.get(f"{API}/state")
    assert fields([state], "started", "frozen", "ended", "finalized", "thawed") == [tuple(
        f"2001-01-01T{at}:00.000+00:00" for at in ["00:00", "00:50", "01:10", "01:20", "01:30"])]
    assert [(row["rank"], row["team_id"], row["score"], row["problems"][0]["num_judged"])
            for row in public.get(f"{API}/scoreboard")["rows"]] == [
        (1, "red", {"score": 100, "time": 20}, 2), (2, "blue", {"score": 30, "time": 65}, 1)]


def test_a_contest_in_format_1_opens_whole(judge, club):
    assert query(club, "PRAGMA user_version") == [(1,)]
    for table, in query(club, "SELECT name FROM sqlite_schema WHERE type = 'table'"):
        assert query(club, f"SELECT * FROM {table}"), table
    # A login lasts 30 days.
    query(club, f"UPDATE logins SET time_ms = {int(time.time() * 1000)}")
    with Server(judge, club) as server:
        host = check_logins(server)
        check_submissions(host)
        check_clarifications(server, host)
        check_clock_and_board(Client(server))


def stored(club):
    return {path.name: path.read_bytes() for path in club.glob("contest.db*")}


def store(club, files):
    for path in club.glob("contest.db*"):
        path.unlink()
    for name, content in files.items():
        (club / name).write_bytes(content)


def after(club, script, crashed=False):
    """The files that `script` leaves of the database, which is then put back as it was."""
    before = stored(club)
    with closing(sqlite3.connect(club / "contest.db", isolation_level=None)) as database:
        database.executescript(script)
        while_open = stored(club)
    files = while_open if crashed else stored(club)
    store(club, before)
    return files


@pytest.mark.parametrize("flags", [[], ["--reset-host"]])
def test_a_database_that_cannot_be_used_is_refused_untouched(judge, club, flags):
    sound = stored(club)["contest.db"]
    upgrade = "PRAGMA journal_mode = WAL; PRAGMA user_version = 999"
    in_the_log = after(club, upgrade, crashed=True)
    assert in_the_log["contest.db-wal"]
    cases = [("newer judge, in format 999", after(club, upgrade)),
             ("newer judge, in format 999", in_the_log),
             ("newer judge", {name: in_the_log[name] for name in ["contest.db", "contest.db-wal"]}),
             ("not a database", {"contest.db": b"Some notes.\n" * 100}),
             ("is damaged", {"contest.db": sound[:-4096] + b"\xff" * 4096})]
    store(club, {})
    recipes = "CREATE TABLE recipes (name TEXT); INSERT INTO recipes VALUES ('soup');"
    spilled = "PRAGMA cache_size = 1; BEGIN; INSERT INTO recipes VALUES (zeroblob(100000))"
    cases += [("not a contest's database", files) for files in [
        after(club, recipes), after(club, "PRAGMA application_id = 7"),
        after(club, "PRAGMA journal_mode = WAL;" + recipes, crashed=True),
        after(club, recipes + spilled, crashed=True)]]
    for words, files in cases:
        store(club, files)
        complaint = refused_start(judge, club, *flags)
        assert f"{club}/contest.db: " in complaint and words in complaint
        assert stored(club) == files, words


def test_format_1_opens_although_its_files_had_dropped_a_problem_and_the_accounts(judge, club):
    (club / "accounts.yaml").write_text("- {username: new, password: new password}\n")
    (club / "problems.yaml").write_text("- jump-game\n")
    for warning_count in [1, 0]:
        with Server(judge, club) as server:
            assert server.stderr.count("does not list twice") == warning_count
    assert query(club, "SELECT count(*) FROM submissions WHERE problem = 'twice'") == [(6,)]


def test_practice_in_format_1_that_becomes_a_contest_waits_for_its_start(judge, club):
    query(club, "UPDATE clock SET finalized_ms = 0")
    for settings, phase in [("practice: true\n", "running"), ("duration: 1:00:00\n", "before")]:
        (club / "contest.yaml").write_text(settings)
        with Server(judge, club) as server:
            assert Client(server).get("/ui/state")["contest"]["phase"] == phase
