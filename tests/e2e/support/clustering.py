"""A real nats-server on a free port of loopback, workers for it, and subscribers to it."""

import dataclasses
import json
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from harness import parse_lines
from serving import eventually

NATS_SERVER = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin")


def certificate(folder, name, host):
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
                    f"/CN={name}", "-addext", f"subjectAltName={host}", "-keyout", f"{name}.key",
                    "-out", f"{name}.pem"], cwd=folder, check=True, capture_output=True)
    return str(folder / f"{name}.pem"), str(folder / f"{name}.key")


class Worker:
    """It has a cache of its own, and runs where none of the client's paths mean anything."""

    def __init__(self, judge, cluster, name, *flags, env=None):
        self.home = Path(tempfile.mkdtemp(prefix="worker-", dir=cluster.folder))
        os.chown(self.home, judge.uid, -1)
        self.errors = tempfile.TemporaryFile("w+")
        self.process = dataclasses.replace(judge, home=self.home).popen(
            "worker", "--cluster", cluster.url, "--name", name, "--json", *flags, cwd=self.home,
            stderr=self.errors, env=env)
        with self.process.stdout:
            assert parse_lines(self.process.stdout.readline().decode()), self.stderr

    @property
    def stderr(self):
        self.errors.seek(0)
        return self.errors.read()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """It must end cleanly, so a leak fails the test."""
        if self.process.returncode is None:
            self.process.terminate()
            try:
                assert self.process.wait(60) == 0, self.stderr
            finally:
                self.kill()


class Subscriber:
    """Just enough of the NATS protocol to overhear a subject, and to pose as a worker."""

    def __init__(self, port, subject):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.lines = self.socket.makefile("rb")
        self.paths = {}
        self.socket.sendall(f'CONNECT {{"verbose":false}}\r\nSUB {subject} 1\r\n'.encode())
        self.heard()

    def close(self):
        self.lines.close()
        self.socket.close()

    def say(self, subject, body):
        self.socket.sendall(b"PUB %s %d\r\n%s\r\n" % (subject.encode(), len(body), body))

    def next(self):
        """A message's subject and body, or None at the answer to a ping."""
        while (words := self.lines.readline().decode().split())[0] != "PONG":
            if words[0] == "MSG":
                return words[1], self.lines.read(int(words[-1]) + 2)[:-2]
            if words[0] == "PING":
                self.socket.sendall(b"PONG\r\n")

    def heard(self):
        """All the messages since the last call."""
        self.socket.sendall(b"PING\r\n")
        return list(iter(self.next, None))

    def wait_for(self, request, path):
        """On `judge.>`: the body of a worker's next such request about a submission."""
        while True:
            subject, body = self.next()
            words = subject.split(".")
            if subject == "judge.jobs":
                job = json.loads(body)
                self.paths[job["ticket"]] = job["request"]["name"]
            elif words[4:5] == [request] and self.paths[".".join(words[2:4])] == str(path):
                return body


class Cluster(ExitStack):
    """`with Cluster(folder) as cluster`. Whatever it starts ends with it."""

    def __init__(self, folder, *flags):
        super().__init__()
        if not NATS_SERVER:
            pytest.skip("needs nats-server")
        self.folder, self.flags, self.port = folder, flags, -1
        self.start()
        self.callback(self.kill)
        self.url = f"nats://127.0.0.1:{self.port}"

    def start(self):
        """Again on the same port, after `kill`."""
        self.process = subprocess.Popen(
            [NATS_SERVER, "-a", "127.0.0.1", "-p", str(self.port), "--ports_file_dir", self.folder,
             "-sd", self.folder / "store", *(self.flags or ["-js"])], stderr=subprocess.DEVNULL)
        ports = self.folder / f"nats-server_{self.process.pid}.ports"
        text = eventually(lambda: ports.exists() and ports.read_text())
        self.port = int(json.loads(text)["nats"][0].rsplit(":", 1)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def worker(self, judge, name, *flags, **options):
        worker = Worker(judge, self, name, *flags, **options)
        self.callback(worker.errors.close)
        self.callback(worker.stop)
        return worker

    def subscribe(self, subject):
        subscriber = Subscriber(self.port, subject)
        self.callback(subscriber.close)
        return subscriber
