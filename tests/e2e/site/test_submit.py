"""judge submit: against a scripted CLICS server for the odd cases, and against judge serve."""

import base64
import email
import json
import os
import pty
import select
import socket
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from harness import parse_lines, write_files
from serving import MARKER, PASSWORD, RIGHT, WRONG, Server, make_contest

SIGNED_IN = "Basic " + base64.b64encode(b"ann:secret").decode()
HANG_UP = object()


def judged(code, **more):
    return {"id": "j", "submission_id": "7", "judgement_type_id": code, **more}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        name = self.path.split("?")[0].rsplit("/", 1)[1]
        self.server.paths.append(self.path)
        if self.headers["Authorization"] != SIGNED_IN:
            return self.answer(401, {"code": 401, "message": "sign in"})
        if self.command == "POST":
            form = email.message_from_bytes(
                f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
            self.server.forms.append([
                (part.get_filename() or part.get_param("name", header="Content-Disposition"),
                 part.get_payload()) for part in form.get_payload()])
        replies = self.server.replies[name]
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if reply is HANG_UP:
            self.close_connection = True
        else:
            self.answer(*(reply if isinstance(reply, tuple) else (200, reply)))

    do_POST = do_GET

    def answer(self, status, content, location=None):
        body = json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        if location:
            self.send_header("Location", location)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def scripted():
    """Gives each endpoint's replies in turn, and then the last one for ever."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.paths = []
        server.forms = []
        server.replies = {
            "contests": [[{"id": "cup"}]],
            "problems": [[{"id": "two-sum", "label": "A"}, {"id": "sort", "label": "B"}]],
            "languages": [[{"id": "c"}, {"id": "py"}, {"id": "haskell", "extensions": ["hs"]},
                           {"id": "java", "entry_point_required": True}]],
            "submissions": [{"id": "7"}],
            "judgements": [[judged("AC")]],
        }
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def submit(judge, folder):
    """Runs in a home with a .netrc. A source that is named and not there is made up."""
    write_files(folder, {".netrc": "machine 127.0.0.1 login ann password secret\n"})

    def run(url, *arguments, **options):
        for name in arguments:
            if name.endswith((".c", ".h", ".py", ".hs", ".java", ".rs")):
                if not (folder / name).exists():
                    write_files(folder, {name: f"text of {name}"})
        return judge("submit", "--url", url, *arguments, cwd=folder, env={"HOME": str(folder)},
                     helper="judge-contest", timeout=60, **options)
    return run


@pytest.mark.parametrize("arguments, problem, language", [
    (["b.c"], "sort", "c"),
    (["two_sum.py"], "two-sum", "py"),
    (["Sort.hs"], "sort", "haskell"),
    (["b.c", "--problem", "a", "--language", "python3"], "two-sum", "py"),
])
def test_problem_and_language_are_guessed_unless_given(submit, scripted, arguments, problem,
                                                       language):
    result = submit(scripted.url, "--json", *arguments)
    assert result.status == 0
    assert scripted.forms == [[("problem", problem), ("language", language),
                               (arguments[0], f"text of {arguments[0]}")]]
    assert result.lines == [{
        "schema": 1, "type": "submitted", "submission": arguments[0], "id": "7", "contest": "cup",
        "problem": problem, "language": language, "verdict": "AC", "score": None, "message": "",
        "compile_log": ""}]


def test_several_files_and_an_entry_point(submit, scripted):
    assert submit(scripted.url + "/api/", "B.java", "Aid.java").status == 0
    assert scripted.forms[0][2:] == [("entry_point", "B"), ("Aid.java", "text of Aid.java"),
                                     ("B.java", "text of B.java")]
    assert scripted.paths[-1] == "/api/contests/cup/judgements?submission_id=7&wait=20"


def test_the_address_of_a_contests_pages_names_it(submit, scripted):
    assert submit(scripted.url + "/contests/cup/#/problems", "a.c").status == 0
    assert 'no contest "final"' in submit(scripted.url + "/contests/final", "a.c").stderr


@pytest.mark.parametrize("arguments, cause", [
    (["main.c"], "not named after a problem; give --problem one of two-sum (A), sort (B)"),
    (["a.rs"], 'no language "rust"; give --language one of c, py'),
    (["a.c", "--contest", "final"], 'no contest "final"; give --contest one of cup'),
    (["a.c", "old/a.c"], "two of the files have the same name"),
    (["absent"], "absent"),
])
def test_nothing_is_sent_on_a_doubt(submit, scripted, arguments, cause):
    result = submit(scripted.url, "--json", *arguments)
    assert (result.status, scripted.forms) == (2, [])
    assert cause in result.stderr and cause in result.lines[0]["message"]


@pytest.mark.parametrize("code, status", [("CE", 1), ("JE", 3)])
def test_the_verdict_decides_the_status_and_stays_inert(submit, scripted, code, status):
    scripted.replies["judgements"] = [[judged(code, message="\x1b[2Jno", compile_log="a\x07\nb")]]
    result = submit(scripted.url, "a.c")
    assert (result.status, result.stdout) == (status, f"{code}  \\x1b[2Jno\n  a\\x07\n  b\n")


def test_a_verdict_that_cannot_be_written_is_an_error(submit, scripted):
    with open("/dev/full", "w") as full:
        result = submit(scripted.url, "--json", "a.c", stdout=full)
    assert result.status == 3 and "cannot write the results" in result.stderr


def test_waiting_outlasts_an_outage_and_judgements_that_do_not_count(submit, scripted):
    scripted.replies["judgements"] = [
        HANG_UP, HANG_UP, (503, {}),
        [judged(None), judged("AC", current=False), judged("AC", submission_id="8")],
        [judged("WA")]]
    result = submit(scripted.url, "a.c")
    assert (result.status, result.stdout, len(scripted.forms)) == (1, "WA\n", 1)


@pytest.mark.parametrize("reply, status, cause", [
    ((429, {"code": 429, "message": "slow \x1b[2Jdown"}), 2, "refused: slow \\x1b[2Jdown"),
    ((507, {"code": 507, "message": "the disk is full"}), 3, "the disk is full"),
    (HANG_UP, 3, "may have arrived"),
    ("welcome", 2, "does not answer as a contest's API does"),
])
def test_a_failed_submission_is_not_sent_again(submit, scripted, reply, status, cause):
    scripted.replies["submissions"] = [reply]
    result = submit(scripted.url, "a.c")
    assert (result.status, len(scripted.forms)) == (status, 1)
    assert cause in result.stderr


def test_a_redirect_is_not_followed(submit, scripted):
    scripted.replies["contests"] = [(307, {}, scripted.url + "/elsewhere/problems")]
    result = submit(scripted.url, "a.c")
    assert (result.status, scripted.paths) == (2, ["/api/contests"])
    assert "redirects to" in result.stderr


def test_no_server_and_no_account_are_explained(submit, scripted, folder):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        result = submit(f"127.0.0.1:{unheard.getsockname()[1]}", "a.c")
    assert result.status == 2 and "cannot reach" in result.stderr
    result = submit(scripted.url.replace("//", "//ann:secret@"), "a.c")
    assert result.status == 2 and "secret" not in result.stderr
    (folder / ".netrc").unlink()
    result = submit(scripted.url, "a.c")
    assert result.status == 2 and "~/.netrc" in result.stderr


def read_until(terminal, wanted):
    shown = b""
    while wanted not in shown:
        assert select.select([terminal], [], [], 30)[0], shown
        shown += os.read(terminal, 1000)
    return shown


def test_a_terminal_is_asked_and_does_not_show_the_password(judge, scripted, folder):
    write_files(folder, {"a.c": "int main;"})
    ours, theirs = pty.openpty()
    with judge.popen("submit", "--url", scripted.url, folder / "a.c", stdin=theirs, stdout=theirs,
                     stderr=theirs, start_new_session=True) as process:
        try:
            read_until(ours, b"User name")
            os.write(ours, b"ann\n")
            read_until(ours, b"Password: ")
            os.write(ours, b"secret\n")
            assert b"secret" not in read_until(ours, b"AC")
            assert process.wait(30) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_a_certificate_must_be_trusted(submit, scripted, folder):
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=cup",
                    "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key", "-out", "cert"],
                   cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert", folder / "key")
    accept = scripted.get_request

    def accept_securely():
        connection, address = accept()
        return context.wrap_socket(connection, server_side=True), address
    scripted.get_request = accept_securely
    url = scripted.url.replace("http", "https")
    result = submit(url, "a.c")
    assert (result.status, scripted.paths) == (2, []) and "--cacert" in result.stderr
    assert submit(url, "a.c", "--cacert", "cert").status == 0


@pytest.fixture
def served(judge, folder, submit):
    """A running contest of judge serve, with the team in the .netrc of `submit`."""
    write_files(folder, {".netrc": f'machine 127.0.0.1 login ann password "{PASSWORD}"\n'})
    with Server(judge, make_contest(folder)) as server:
        server.host().post("/ui/host/start")
        server.sign_up("ann")
        yield server


def test_judge_serve_gives_verdicts_with_their_reasons(submit, served, folder):
    write_files(folder, {"first.py": RIGHT, "a.py": WRONG, "a.c": "int main(void) { oops }"})
    right, wrong, broken = [submit(served.url, "--json", name)
                            for name in ["first.py", "a.py", "a.c"]]
    assert [(each.status, each.lines[0]["verdict"]) for each in [right, wrong, broken]] == [
        (0, "AC"), (1, "WA"), (1, "CE")]
    assert "wrong answer" in wrong.lines[0]["message"] and MARKER not in wrong.stdout
    assert "oops" in broken.lines[0]["compile_log"]


def test_a_notebook_is_judged_and_the_site_names_a_banned_construct(judge, submit, folder):
    def notebook(code):
        return json.dumps({"cells": [{"cell_type": "code", "source": "!ls\n" + code}]})

    write_files(folder, {".netrc": f'machine 127.0.0.1 login ann password "{PASSWORD}"\n',
                         "first.ipynb": notebook(RIGHT), "a.ipynb": notebook("eval('1')"),
                         "old/a.ipynb": "{"})
    contest = make_contest(folder)
    with open(next(contest.rglob("first")) / "judge.yaml", "a") as settings:
        settings.write("\nbanned: eval\n")
    with Server(judge, contest) as server:
        server.host().post("/ui/host/start")
        server.sign_up("ann")
        right, banned, broken = [submit(server.url, "--json", name).lines[0]
                                 for name in ["first.ipynb", "a.ipynb", "old/a.ipynb"]]
    assert [each["verdict"] for each in [right, banned, broken]] == ["AC", "CE", "CE"]
    assert "`eval` is banned, and is used at a.py:5 (cell 1, line 2)" in banned["message"]
    assert "a.ipynb is a damaged notebook" in broken["message"]


def test_the_verdict_comes_though_judge_serve_is_killed(judge, served, folder):
    write_files(folder, {"a.py": "import time\ntime.sleep(0.4)\n" + RIGHT})
    with judge.popen("submit", "--json", "--url", served.url, folder / "a.py",
                     env={"HOME": str(folder)}) as process:
        try:
            assert b"Sent as submission" in process.stderr.readline()
            served.kill()
            assert b"still waiting" in process.stderr.readline()
            served.start()
            assert process.wait(60) == 0
            assert parse_lines(process.stdout.read())[0]["verdict"] == "AC"
        finally:
            process.kill()
