"""A contest's server on a free port of loopback, and clients of it."""

import base64
import http.client
import json
import sqlite3
import ssl
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from urllib.parse import urlsplit

from harness import parse_lines, write_files

PASSWORD = "correct horse"
MARKER = "zq7Marker93"
EDITORIAL = "EditorialMark"
RIGHT = "print(input().split()[0])\n"
WRONG = "print('plain')\n"
API = "/api/contests/club"
ACCOUNTS = "".join(f"- {{username: {name}, password: {PASSWORD}, type: {kind}}}\n"
                   for name, kind in [("own", "team"), ("other", "team"), ("boss", "admin")])
COLLECTIONS = ["judgement-types", "languages", "problems", "teams", "submissions", "judgements",
               "clarifications", "awards"]


def make_contest(folder, settings="duration: 1:00:00\n", more=()):
    """Its one problem, `first`, asks for the first word. Its secret test holds MARKER."""
    return write_files(folder / "club", {
        "contest.yaml": "id: club\nname: Club\n" + settings,
        "problems.yaml": "- id: first\n",
        "problems/first/sample.in": "plain 1\n", "problems/first/sample.ans": "plain\n",
        "problems/first/hidden.in": f"{MARKER} 2\n", "problems/first/hidden.ans": f"{MARKER}\n",
        **dict(more),
    })


def make_site(folder, more=()):
    """With the contests `one` and `two`, each like that of make_contest."""
    files = {"site.yaml": "name: Club\n"}
    for week, problem in [("one", "first"), ("two", "second")]:
        files |= {
            f"contests/{week}/contest.yaml": f"name: Week {week}\nduration: 1:00:00\n",
            f"contests/{week}/problems.yaml": f"- {problem}\n",
            f"problems/{problem}/sample.in": "plain 1\n",
            f"problems/{problem}/sample.ans": "plain\n",
            f"problems/{problem}/hidden.in": f"{MARKER} 2\n",
            f"problems/{problem}/hidden.ans": f"{MARKER}\n",
            f"problems/{problem}/solution/solution.en.md": f"The {EDITORIAL}.\n",
        }
    return write_files(folder / "club", files | dict(more))


def query(club, sql, file="contest.db"):
    with closing(sqlite3.connect(club / file)) as database, database:
        return database.execute(sql).fetchall()


def refused_start(judge, club, *flags):
    result = judge("serve", club, "--listen", "127.0.0.1:0", *flags, helper="judge-contest",
                   timeout=30)
    assert result.status == 2, result
    return result.stderr


def eventually(look, seconds=60):
    """The first true result of `look`."""
    deadline = time.monotonic() + seconds
    while not (result := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)


class Client:
    """Keeps its cookie, as a browser does. With `login`, it sends HTTP Basic instead."""

    def __init__(self, server, login=None):
        self.server = server
        self.prefix = ""
        self.headers = {}
        if login:
            self.headers["Authorization"] = "Basic " + base64.b64encode(
                ":".join(login).encode()).decode()

    def within(self, contest):
        """The same login, at the routes of one contest of a site."""
        client = Client(self.server)
        client.headers, client.prefix = self.headers, f"/contests/{contest}"
        return client

    def open(self, method, path, body=None, headers=()):
        """The response, with its body still to be read."""
        connection = self.server.connect()
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        path = self.prefix + path
        connection.request(method, path, data, {"Content-Type": "application/json",
                                                "Connection": "close",
                                                **self.headers, **dict(headers)})
        return connection.getresponse()

    def ask(self, method, path, body=None, headers=()):
        with self.open(method, path, body, headers) as response:
            if response.headers["Set-Cookie"]:
                self.headers["Cookie"] = response.headers["Set-Cookie"].split(";")[0]
            return Reply(response.status, response.headers, response.read())

    def get(self, path):
        reply = self.ask("GET", path)
        assert reply.status == 200, reply
        return reply.json

    def post(self, path, **body):
        reply = self.ask("POST", path, body)
        assert reply.status in (200, 201), reply
        return reply.json

    def submit(self, source, **options):
        """The submission's id."""
        return self.post("/ui/submissions", **program(source, **options))["id"]

    def judged(self, number):
        """The submission in full, once it has a verdict."""
        eventually(lambda: self.get(f"/ui/submissions/{number}")["verdict"])
        return self.get(f"/ui/submissions/{number}")


def program(source, name="a.py", problem="first", **more):
    """The body of a submission or of a trial run."""
    data = source.encode() if isinstance(source, str) else source
    file = {"name": name, "base64": base64.b64encode(data).decode()}
    return {"problem": problem, "files": [file], **more}


class Server:
    """`with Server(judge, folder) as server`. It must end cleanly, so a leak fails the test."""

    def __init__(self, judge, folder, *flags, host="127.0.0.1", **options):
        self.judge, self.folder, self.flags, self.options = judge, folder, flags, options
        self.errors = tempfile.TemporaryFile("w+")
        self.listen_host, self.url = host, "http://127.0.0.1:0"
        self.username = self.password = None
        self.start()

    def start(self):
        """Again on the same port, after `stop` or `kill`."""
        address = f"{self.listen_host}:{urlsplit(self.url).port}"
        self.process = self.judge.popen(
            "serve", self.folder, "--json", "--listen", address, *self.flags,
            helper="judge-contest", stderr=self.errors, **self.options)
        with self.process.stdout:
            lines = parse_lines(self.process.stdout.readline().decode())
        assert lines, self.stderr
        self.announced, url = lines[0], urlsplit(lines[0]["url"])
        self.url, self.username = f"{url.scheme}://127.0.0.1:{url.port}", lines[0]["username"]
        self.password = lines[0]["password"] or self.password

    def connect(self):
        address = urlsplit(self.url).netloc
        if not self.announced["certificate"]:
            return http.client.HTTPConnection(address, timeout=60)
        trust = ssl.create_default_context(cafile=self.announced["certificate"])
        return http.client.HTTPSConnection(address, timeout=60, context=trust)

    @property
    def stderr(self):
        self.errors.seek(0)
        return self.errors.read()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            assert self.process.wait(60) == 0, self.stderr
        finally:
            self.kill()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        with self.errors:
            self.stop()

    def log_in(self, username, password=PASSWORD):
        client = Client(self)
        client.post("/ui/login", username=username, password=password)
        return client

    def host(self):
        return self.log_in(self.username, self.password)

    def sign_up(self, username, name=""):
        client = Client(self)
        client.post("/ui/signup", username=username, name=name, password=PASSWORD)
        return client
