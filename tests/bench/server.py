"""A server on loopback for the benchmarks, and clients of it."""

import asyncio
import base64
import json
import multiprocessing
import re
import statistics
import subprocess
import time
from contextlib import closing, suppress
from multiprocessing.connection import Connection as Pipe
from pathlib import Path
from typing import Any, Optional

from measuring import JUDGE, Bench

READ_PAUSE_SECONDS = 0.01
BROKEN = (ConnectionError, asyncio.IncompleteReadError)


def write_sums(bench: Bench, name: str, count: int, tests: int) -> None:
    """The problems p0, p1 and so on, each of which asks for a sum."""
    (bench.folder / name / "problems").mkdir(parents=True)
    for number in range(count):
        problem = bench.problem(f"{name}/problems/p{number}",
                                ((f"{n} {number}\n", f"{n + number}\n") for n in range(tests)))
        for suffix in [".in", ".ans"]:
            (problem / f"1{suffix}").rename(problem / f"sample{suffix}")


class Server:
    """Serves a folder, on the same port each time that it is started."""

    def __init__(self, bench: Bench, folder: Path) -> None:
        self.bench = bench
        self.folder = folder
        self.port = 0
        self.peak_mib = 0.0
        self.host_password = ""
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(
            [JUDGE, "serve", self.folder, "--json", "--listen", f"127.0.0.1:{self.port}"],
            env=self.bench.environment, stdout=subprocess.PIPE)
        assert self.process.stdout
        with self.process.stdout as output:
            line = json.loads(output.readline())
        self.port = int(line["url"].rsplit(":", 1)[1])
        self.host_password = line["password"] or self.host_password

    def kill(self) -> None:
        assert self.process.poll() is None, "the server ended by itself"
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.peak_mib = max(self.peak_mib, int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024)
        self.process.kill()
        self.process.wait()

    def report_memory(self) -> None:
        self.bench.report("server's peak memory", f"{self.peak_mib:.0f} MiB", "under 150 MiB",
                          self.peak_mib < 150)


class Connection:
    """As little HTTP as will do, so that the generator leaves the processor to the server."""

    def __init__(self, port: int, cookie: str = "") -> None:
        self.port = port
        self.cookie = cookie
        self.writer: Optional[asyncio.StreamWriter] = None

    def close(self) -> None:
        if self.writer:
            self.writer.close()

    async def send(self, path: str, body: Any = None) -> bytes:
        """The reply's head."""
        if not self.writer:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port,
                                                                     limit=1 << 20)
        text = "" if body is None else json.dumps(body)
        self.writer.write((f"{'POST' if text else 'GET'} {path} HTTP/1.1\r\nHost: bench\r\n"
                           f"Cookie: {self.cookie}\r\nContent-Type: application/json\r\n"
                           f"Content-Length: {len(text)}\r\n\r\n{text}").encode())
        return await self.reader.readuntil(b"\r\n\r\n")

    async def read_content(self, head: bytes) -> bytes:
        if length := re.search(rb"Length: (\d+)", head):
            return await self.reader.readexactly(int(length[1]))
        chunks = []
        while size := int(await self.reader.readline(), 16):
            chunks.append((await self.reader.readexactly(size + 2))[:size])
        await self.reader.readline()
        return b"".join(chunks)

    async def ask(self, path: str, body: Any = None) -> bytes:
        head = await self.send(path, body)
        content = await self.read_content(head)
        assert head.startswith(b"HTTP/1.1 20"), content
        for cookie in re.findall(rb"Set-Cookie: ([^;]*)", head):
            self.cookie = cookie.decode()
        return content

    async def submit(self, problem: int, name: str, source: str, prefix: str = "") -> int:
        file = {"name": name, "base64": base64.b64encode(source.encode()).decode()}
        reply = await self.ask(f"{prefix}/ui/submissions",
                               {"problem": f"p{problem}", "files": [file]})
        return int(json.loads(reply)["id"])

    async def judgement(self, submission: int) -> Any:
        path = f"/api/contests/club/judgements?submission_id={submission}&wait=20"
        while True:
            for judgement in json.loads(await self.ask(path)):
                if judgement["judgement_type_id"]:
                    return judgement


async def sign_up(server: Server, number: int, **more: str) -> str:
    """The new team's cookie."""
    with closing(Connection(server.port)) as connection:
        await connection.ask("/ui/signup", {"username": f"team{number}", "password": "a password",
                                            **more})
        return connection.cookie


def time_reads(port: int, cookie: str, path: str, pipe: Pipe) -> None:
    """One more client, in a process of its own, so that it never waits for the others."""
    async def read() -> None:
        while not pipe.poll():
            await asyncio.sleep(READ_PAUSE_SECONDS)
            with suppress(*BROKEN), closing(Connection(port, cookie)) as connection:
                while not pipe.poll():
                    start = time.perf_counter()
                    await connection.ask(path)
                    reads_ms.append((time.perf_counter() - start) * 1000)
                    await asyncio.sleep(READ_PAUSE_SECONDS)

    reads_ms: list[float] = []
    asyncio.run(read())
    pipe.send(reads_ms)


class ReadTimer:
    """Times a read of the scoreboard every 10 ms, from when it is made until it reports."""

    def __init__(self, port: int, cookie: str, path: str) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        multiprocessing.Process(target=time_reads, args=(port, cookie, path, theirs),
                                daemon=True).start()

    def report(self, bench: Bench) -> None:
        self.pipe.send("stop")
        reads_ms = self.pipe.recv()
        p99 = statistics.quantiles(reads_ms, n=100)[-1]
        bench.report(f"{len(reads_ms):,} timed reads",
                     f"median {statistics.median(reads_ms):.1f} ms, p99 {p99:.1f} ms",
                     "p99 under 50 ms", p99 < 50)
