"""A contest's server through crashes, a full disk, floods, restarts and the host's changes."""

import http.client
import json
import os
import resource
import signal
import socket
import ssl
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from pathlib import Path
from urllib.parse import urlsplit

from harness import write_files
from serving import (PASSWORD, RIGHT, WRONG, Client, Server, eventually, make_contest, program,
                     query, refused_start)

PRACTICE = "practice: true\nsubmissions_per_minute: 100\n"
SLOW = "import time\ntime.sleep(0.3)\n" + RIGHT
MINUTE_MS = 60_000


def refusal(client, path, status, **body):
    reply = client.ask("POST", path, body)
    assert reply.status == status, reply
    return reply.json["message"]


def await_turn(client, number):
    eventually(lambda: any(map(client.get(f"/ui/submissions/{number}").get,
                               ["is_running", "verdict"])))


def descendants(parent):
    found = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):
            if b"\nPPid:\t%d\n" % parent in Path(f"/proc/{pid}/status").read_bytes():
                found += [int(pid), *descendants(int(pid))]
    return found


@contextmanager
def judging_held(server):
    """Suspends the server's boxes, so that with one worker no run can end."""
    boxes = descendants(server.process.pid)
    assert boxes
    try:
        for pid in boxes:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in boxes:
            os.kill(pid, signal.SIGCONT)


def contest_of(client):
    return client.get("/ui/state")["contest"]


def test_acknowledged_submissions_survive_kills_and_are_judged_once(judge, folder):
    club = make_contest(folder, PRACTICE)
    with Server(judge, club, "-j", "1") as server:
        team = server.sign_up("ada")
        verdicts = {team.submit(WRONG): "WA"}
        team.judged(1)
        [before] = query(club, "SELECT * FROM judgements")
        for _ in range(2):
            verdicts.update({team.submit(SLOW): "AC", team.submit(WRONG): "WA"})
            server.kill()
            server.start()
        assert {number: team.judged(number)["verdict"] for number in verdicts} == verdicts
        assert team.judged(2)["files"] == [{"name": "a.py", "text": SLOW}]
    judgements = query(club, "SELECT * FROM judgements ORDER BY submission")
    assert [row[:2] for row in judgements] == [(number, 1) for number in range(1, 6)]
    assert judgements[0] == before


def test_logins_clock_and_clarifications_survive_a_kill(judge, folder):
    with Server(judge, make_contest(folder)) as server:
        host, team = server.host(), server.sign_up("ada")
        host.post("/ui/host/start")
        host.post("/ui/host/extend", minutes=5)
        host.post("/ui/host/freeze")
        question = team.post("/ui/clarifications", text="Why?", problem="first")
        host.post("/ui/clarifications", text="Because.", reply_to_id=question["id"])
        before = contest_of(team), team.get("/ui/clarifications"), host.get("/ui/host/accounts")
        server.kill()
        server.start()
        assert (contest_of(team), team.get("/ui/clarifications"),
                host.get("/ui/host/accounts")) == before
        assert before[0]["is_frozen"] and len(before[1]) == 2


def test_a_full_disk_refuses_clearly_and_judging_resumes_with_room(judge, folder):
    club = make_contest(folder, PRACTICE)
    with Server(judge, club, "-j", "1") as server:
        host, team = server.host(), server.sign_up("ada")
        room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        with judging_held(server):
            team.submit(RIGHT)
            waiting = team.submit(RIGHT + "# not yet in the cache\n")
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, room[1]))
        for client, path, body in [(team, "/ui/submissions", program(RIGHT)),
                                   (team, "/ui/clarifications", {"text": "Why?"}),
                                   (host, "/ui/host/rejudge", {"all": True})]:
            assert "make room on the disk" in refusal(client, path, 503, **body)
        assert "make room" in eventually(lambda: host.get("/ui/host/queue")["trouble"])
        assert len(team.get("/ui/submissions")) == 2

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
        assert team.submit(WRONG) == waiting + 1
        assert [team.judged(number)["verdict"] for number in (1, 2, 3)] == ["AC", "AC", "WA"]
        assert host.get("/ui/host/queue")["trouble"] is None
    assert query(club, "PRAGMA integrity_check") == [("ok",)]
    assert query(club, "SELECT round FROM submissions") == [(1,)] * 3


def test_a_flood_holds_up_no_other_team_and_the_order_of_judging_does_not_count(judge, folder):
    club = make_contest(folder, PRACTICE)
    with Server(judge, club, "-j", "1") as server:
        flooder, other = server.sign_up("ada"), server.sign_up("bob")
        with judging_held(server):
            flood = [flooder.submit(source) for source in [WRONG] * 4 + [RIGHT]]
            later = other.submit(RIGHT)
        flooder.judged(flood[-1])
        order = [number for number, in query(club, "SELECT submission FROM judgements"
                                                   " ORDER BY rowid")]
        assert order.index(later) < order.index(flood[1])
        cells = {row["team_id"]: row["problems"][0] for row in other.get("/ui/board")["rows"]}
    assert cells["ada"]["first_to_solve"] and cells["ada"]["num_judged"] == 5
    assert cells["bob"]["solved"] and "first_to_solve" not in cells["bob"]


def test_a_rejudging_overtakes_the_run_under_way(judge, folder):
    club = make_contest(folder, PRACTICE)
    with Server(judge, club, "-j", "1") as server:
        host = server.host()
        with judging_held(server):
            await_turn(host, host.submit(RIGHT))
            assert host.post("/ui/host/rejudge", submission=1) == {"count": 1}
        assert host.judged(1)["verdict"] == "AC"
    assert query(club, "SELECT round, verdict FROM judgements") == [(2, "AC")]


def test_a_corrected_problem_is_reloaded_and_a_broken_one_is_not(judge, folder):
    club = make_contest(folder, PRACTICE, {"problems/first/hidden.ans": "mistake\n"})
    with Server(judge, club) as server:
        host, team = server.host(), server.sign_up("ada")
        assert team.judged(team.submit(RIGHT))["verdict"] == "WA"
        write_files(club / "problems/first", {"hidden.in": "right 2\n", "hidden.ans": "right\n"})
        host.post("/ui/host/reload", problem="first")
        host.post("/ui/host/rejudge", problem="first")
        judged = host.judged(1)
        assert [judged["verdict"], judged["history"][0]["verdict"]] == ["AC", "WA"]

        write_files(club / "problems/first", {"judge.yaml": "memory: lots\n"})
        assert "judge.yaml:1" in refusal(host, "/ui/host/reload", 400, problem="first")
        assert team.judged(team.submit(RIGHT))["verdict"] == "AC"


def test_the_host_starts_extends_freezes_and_calls_a_freeze_off(judge, folder):
    club = make_contest(folder, "duration: 1:00:00\nscoreboard_freeze_duration: 0:10:00\n")
    with Server(judge, club) as server:
        host = server.host()
        for action in ["freeze", "unfreeze", "finalize"]:
            refusal(host, f"/ui/host/{action}", 409)
        host.post("/ui/host/start")
        for action in ["start", "unfreeze", "finalize"]:
            refusal(host, f"/ui/host/{action}", 409)
        refusal(host, "/ui/host/extend", 400, minutes=-1)
        host.post("/ui/host/extend", minutes=30)
        configured = contest_of(host)
        assert (configured["phase"], configured["duration_ms"], configured["freeze_at_ms"]) == (
            "running", 90 * MINUTE_MS, 80 * MINUTE_MS)

        host.post("/ui/host/freeze")
        assert Client(server).get("/ui/board")["is_frozen"]
        refusal(host, "/ui/host/freeze", 409)
        host.post("/ui/host/unfreeze")
        assert contest_of(host) == configured


def test_an_extension_does_not_move_a_freeze_that_has_begun(judge, folder):
    start = (datetime.now(timezone.utc) - timedelta(minutes=55)).isoformat(timespec="seconds")
    club = make_contest(folder, f"start_time: {start}\nduration: 1:00:00\n"
                                "scoreboard_freeze_duration: 0:10:00\n")
    with Server(judge, club) as server:
        host = server.host()
        host.post("/ui/host/extend", minutes=30)
        assert contest_of(host)["freeze_at_ms"] == 50 * MINUTE_MS
        host.post("/ui/host/unfreeze")
        assert contest_of(host)["freeze_at_ms"] == 80 * MINUTE_MS


def test_finalizing_waits_for_the_verdicts_and_settles_them(judge, folder):
    club = make_contest(folder)
    with Server(judge, club) as server:
        host, team = server.host(), server.sign_up("ada")
        host.post("/ui/host/start")
        host.post("/ui/host/freeze")
        team.judged(team.submit(RIGHT))
        server.stop()
        query(club, f"UPDATE contests SET started_ms = started_ms - {61 * MINUTE_MS}")
        query(club, f"UPDATE submissions SET time_ms = time_ms - {60 * MINUTE_MS}")
        query(club, "UPDATE submissions SET verdict = 'JE'")
        server.start()
        assert "is over" in refusal(host, "/ui/host/extend", 409, minutes=5)
        assert "1 is a judge error" in refusal(host, "/ui/host/finalize", 409)
        host.post("/ui/host/rejudge", all=True)
        host.judged(1)
        host.post("/ui/host/finalize")
        refusal(host, "/ui/host/finalize", 409)
        assert "final" in refusal(host, "/ui/host/rejudge", 409, all=True)
        assert Client(server).get("/ui/board")["rows"][0]["score"]["num_solved"] == 0
        host.post("/ui/host/unfreeze")
        assert Client(server).get("/ui/board")["rows"][0]["score"]["num_solved"] == 1


def test_a_large_board_catches_up_with_a_verdict(judge, folder):
    accounts = "".join(f"- {{username: t{n}, password: {PASSWORD}, type: team}}\n"
                       for n in range(101))
    with Server(judge, make_contest(folder, PRACTICE, {"accounts.yaml": accounts})) as server:
        public = Client(server)
        with public.open("GET", "/ui/events") as events:
            server.log_in("t7").submit(RIGHT)
            while not public.get("/ui/board")["rows"][0]["score"]["num_solved"]:
                while (line := events.readline()) != b"data: board\n":
                    assert line and b"alive" not in line


def test_a_second_server_on_the_folder_is_refused(judge, folder):
    club = make_contest(folder)
    with Server(judge, club) as server:
        assert "another judge is serving" in refused_start(judge, club)
        server.host()


def test_a_taken_port_is_refused_before_anything_is_written(judge, folder):
    club = make_contest(folder)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        assert f"cannot listen on {address}" in refused_start(judge, club, "--listen", address)
    assert not (club / "contest.db").exists()


def test_one_address_cannot_take_all_the_connections(judge, folder):
    """Unsanitized, as each connection has a thread."""
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with Server(replace(judge, sanitized=False), make_contest(folder)) as server, \
            ExitStack() as stack:
        address = "127.0.0.1", urlsplit(server.url).port
        *_, last, surplus = [
            stack.enter_context(socket.create_connection(address, 60, ("127.0.0.2", 0)))
            for _ in range(3501)]
        assert surplus.recv(1) == b""
        last.sendall(b"GET /api HTTP/1.0\r\n\r\n")
        assert b" 200 " in last.recv(100)
        assert Client(server).get("/api")["version"]


def test_reset_host_ends_the_old_password_and_its_logins(judge, folder):
    with Server(judge, make_contest(folder)) as server:
        host, old = server.host(), server.password
        server.stop()
        server.flags = ["--reset-host"]
        server.start()
        assert host.get("/ui/state")["me"] is None
        refusal(host, "/ui/login", 401, username=server.username, password=old)
        assert server.host().get("/ui/state")["me"]["is_host"]


def test_tls_is_served_from_a_given_certificate(judge, folder):
    club, certificate, key = make_contest(folder), folder / "cert.pem", folder / "key.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=club", "-addext",
                    "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
                   check=True, capture_output=True)
    assert "private key" in refused_start(judge, club, "--cert", certificate, "--key", certificate)
    with Server(judge, club, "--cert", certificate, "--key", key) as server:
        assert server.url.startswith("https://")
        trust = ssl.create_default_context(cafile=certificate)
        with closing(http.client.HTTPSConnection(urlsplit(server.url).netloc,
                                                 context=trust)) as connection:
            login = json.dumps({"username": server.username, "password": server.password})
            connection.request("POST", "/ui/login", login, {"Content-Type": "application/json"})
            assert "; Secure" in connection.getresponse().headers["Set-Cookie"]


def test_ctrl_c_with_clients_connected_ends_cleanly_and_spoils_no_verdict(judge, folder):
    club = make_contest(folder, PRACTICE)
    with Server(judge, club, start_new_session=True) as server:
        team = server.sign_up("ada")
        with team.open("GET", "/ui/events") as events, \
                team.open("GET", "/api/contests/club/event-feed"), \
                socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as halfway:
            halfway.sendall(b"POST /ui/submissions HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")
            assert events.readline()
            await_turn(team, team.submit(SLOW))
            os.killpg(server.process.pid, signal.SIGINT)
            assert server.process.wait(60) == 0, server.stderr
        server.start()
        assert team.judged(1)["verdict"] == "AC"


def test_any_user_can_serve_and_the_database_gives_no_password_away(each_user, folder):
    club = make_contest(folder, PRACTICE)
    os.chown(club, each_user.uid, -1)
    with Server(each_user, club) as server:
        team = server.sign_up("ada")
        assert team.judged(team.submit(RIGHT))["verdict"] == "AC"
        files = sorted(club.glob("contest.db*"))
        assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3
        stored = b"".join(file.read_bytes() for file in files)
        for secret in [PASSWORD, server.password, team.headers["Cookie"].split("=")[1]]:
            assert secret.encode() not in stored
    assert query(club, "SELECT substr(password_hash, 1, 10) FROM members") == [("$argon2id$",)] * 2
