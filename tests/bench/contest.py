"""A contest's server on loopback: a crowd across crashes, and one verdict when it is idle."""

import asyncio
import base64
import json
import multiprocessing
import random
import re
import resource
import sqlite3
import statistics
import subprocess
import time
from contextlib import closing, suppress
from multiprocessing.connection import Connection as Pipe
from pathlib import Path
from typing import Any, Optional

from measuring import JUDGE, PROGRAMS, Bench, spread

CLIENTS = 500
SUBMISSIONS = 1000
KILLS = 20
PROBLEMS = 5
LIFE_SECONDS = 1.7
READ_PAUSE_SECONDS = 0.01
ROUNDS = 20
BROKEN = (ConnectionError, asyncio.IncompleteReadError)


class Server:
    """Serves a new contest of sums, on the same port each time that it is started."""

    def __init__(self, bench: Bench, name: str, tests: int) -> None:
        self.bench = bench
        self.folder = bench.folder / name
        self.port = 0
        self.peak_mib = 0.0
        (self.folder / "problems").mkdir(parents=True)
        (self.folder / "contest.yaml").write_text("id: club\nname: Club\npractice: true\n"
                                                  "submissions_per_minute: 1000\n")
        (self.folder / "problems.yaml").write_text(
            "".join(f"- id: p{number}\n" for number in range(PROBLEMS)))
        for number in range(PROBLEMS):
            bench.problem(f"{name}/problems/p{number}",
                          ((f"{n} {number}\n", f"{n + number}\n") for n in range(tests)))
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(
            [JUDGE, "serve", self.folder, "--json", "--listen", f"127.0.0.1:{self.port}"],
            env=self.bench.environment, stdout=subprocess.PIPE)
        assert self.process.stdout
        with self.process.stdout as output:
            self.port = int(json.loads(output.readline())["url"].rsplit(":", 1)[1])

    def kill(self) -> None:
        assert self.process.poll() is None, "the server ended by itself"
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.peak_mib = max(self.peak_mib, int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024)
        self.process.kill()
        self.process.wait()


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
        text = json.dumps(body) if body else ""
        self.writer.write((f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: bench\r\n"
                           f"Cookie: {self.cookie}\r\nContent-Type: application/json\r\n"
                           f"Content-Length: {len(text)}\r\n\r\n{text}").encode())
        return await self.reader.readuntil(b"\r\n\r\n")

    async def read_content(self, head: bytes) -> bytes:
        if length := re.search(rb"Length: (\d+)", head):
            return await self.reader.readexactly(int(length[1]))
        content = b""
        while size := int(await self.reader.readline(), 16):
            content += (await self.reader.readexactly(size + 2))[:size]
        await self.reader.readline()
        return content

    async def ask(self, path: str, body: Any = None) -> bytes:
        head = await self.send(path, body)
        content = await self.read_content(head)
        assert head.startswith(b"HTTP/1.1 20"), content
        for cookie in re.findall(rb"Set-Cookie: ([^;]*)", head):
            self.cookie = cookie.decode()
        return content

    async def submit(self, problem: int, name: str, source: str) -> int:
        file = {"name": name, "base64": base64.b64encode(source.encode()).decode()}
        reply = await self.ask("/ui/submissions", {"problem": f"p{problem}", "files": [file]})
        return int(json.loads(reply)["id"])

    async def judgement(self, submission: int) -> Any:
        path = f"/api/contests/club/judgements?submission_id={submission}&wait=20"
        while True:
            for judgement in json.loads(await self.ask(path)):
                if judgement["judgement_type_id"]:
                    return judgement


async def sign_up(server: Server, number: int) -> str:
    """The new team's cookie."""
    with closing(Connection(server.port)) as connection:
        await connection.ask("/ui/signup", {"username": f"team{number}", "password": "a password"})
        return connection.cookie


def time_reads(port: int, cookie: str, pipe: Pipe) -> None:
    """One more client, in a process of its own, so that it never waits for the other 500."""
    async def read() -> None:
        while not pipe.poll():
            await asyncio.sleep(READ_PAUSE_SECONDS)
            with suppress(*BROKEN), closing(Connection(port, cookie)) as connection:
                while not pipe.poll():
                    start = time.perf_counter()
                    await connection.ask("/ui/board")
                    reads_ms.append((time.perf_counter() - start) * 1000)
                    await asyncio.sleep(READ_PAUSE_SECONDS)

    reads_ms: list[float] = []
    asyncio.run(read())
    pipe.send(reads_ms)


class Crowd:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.reads = 0
        self.live = 0
        self.acknowledged: list[tuple[int, str, str]] = []  # id, source and the verdict due
        self.first_seen: dict[int, Any] = {}

    async def follow(self, events: Connection, reads: Connection) -> None:
        await events.send("/ui/events")
        self.live += 1
        try:
            while True:
                news = await events.reader.readuntil(b"\n\n")
                if b"data: board" in news or b"data: state" in news:
                    await reads.ask("/ui/board")
                    self.reads += 1
        finally:
            self.live -= 1

    async def watch(self, cookie: str) -> None:
        """Reads the scoreboard whenever it is told to, as the page does."""
        port = self.server.port
        while True:
            await asyncio.sleep(random.random())
            with suppress(*BROKEN), closing(Connection(port, cookie)) as events, \
                    closing(Connection(port, cookie)) as reads:
                await self.follow(events, reads)

    async def compete(self, number: int, cookie: str) -> None:
        """Sends again until it is acknowledged, and then waits for its verdict."""
        await asyncio.sleep(random.random() * LIFE_SECONDS)
        is_wrong = number % 3 == 0
        source = f"print(sum(map(int, input().split())) + {is_wrong})  # {number}\n"
        submission = 0
        while submission not in self.first_seen:
            try:
                with closing(Connection(self.server.port, cookie)) as connection:
                    if not submission:
                        submission = await connection.submit(random.randrange(PROBLEMS), "a.py",
                                                             source)
                        self.acknowledged.append((submission, source, "WA" if is_wrong else "AC"))
                    self.first_seen[submission] = await connection.judgement(submission)
            except BROKEN:
                await asyncio.sleep(random.random())

    async def submit_and_crash(self, cookies: list[str]) -> None:
        """Each life of the server gets its share of submissions, and ends with every client on."""
        sent = []
        for life in range(KILLS):
            sent += [asyncio.create_task(self.compete(number, random.choice(cookies)))
                     for number in range(life, SUBMISSIONS, KILLS)]
            await asyncio.sleep(LIFE_SECONDS)
            while self.live < CLIENTS:
                await asyncio.sleep(0.01)
            await asyncio.to_thread(self.server.kill)
            await asyncio.to_thread(self.server.start)
        await asyncio.gather(*sent)

    async def play(self, cookies: list[str]) -> dict[int, Any]:
        """The judgements as they stand at the end."""
        watchers: asyncio.Future[Any] = asyncio.gather(*map(self.watch, cookies))
        contest = asyncio.create_task(self.submit_and_crash(cookies))
        await next(asyncio.as_completed([watchers, contest]))
        watchers.cancel()
        with suppress(asyncio.CancelledError):
            await watchers
        with closing(Connection(self.server.port)) as connection:
            judgements = json.loads(await connection.ask("/api/contests/club/judgements"))
        return {int(each["submission_id"]): each for each in judgements}


async def sign_up_all(server: Server) -> list[str]:
    return list(await asyncio.gather(*(sign_up(server, number) for number in range(CLIENTS))))


def count_faults(played: Crowd, final: dict[int, Any]) -> tuple[int, int]:
    """Lost: its source or its verdict is not the right one. Twice: its judgement was replaced."""
    with closing(sqlite3.connect(played.server.folder / "contest.db")) as database:
        sources = dict(database.execute("SELECT submission, content FROM files"))
        counts = dict(database.execute("SELECT submission, count(*) FROM judgements GROUP BY 1"))
    lost = sum(sources.get(number) != source.encode()
               or final.get(number, {}).get("judgement_type_id") != verdict
               for number, source, verdict in played.acknowledged)
    twice = sum(counts[number] > 1 or final[number]["id"] != first["id"]
                for number, first in played.first_seen.items() if number in final)
    return lost, twice


def crowd(bench: Bench) -> None:
    """`judge serve` with 500 live clients and 1,000 submissions, killed 20 times"""
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    server = Server(bench, "crowd", tests=1)
    played = Crowd(server)
    try:
        cookies = asyncio.run(sign_up_all(server))
        ours, theirs = multiprocessing.Pipe()
        multiprocessing.Process(target=time_reads, args=(server.port, cookies[0], theirs),
                                daemon=True).start()
        final = asyncio.run(played.play(cookies))
        ours.send("stop")
        reads_ms = ours.recv()
    finally:
        server.kill()
    lost, twice = count_faults(played, final)
    p99 = statistics.quantiles(reads_ms, n=100)[-1]
    bench.report("scoreboard reads by the crowd", f"{played.reads:,}")
    bench.report("submissions lost", f"{lost} of {len(played.acknowledged)}", "none", not lost)
    bench.report("submissions judged twice", str(twice), "none", not twice)
    bench.report(f"{len(reads_ms):,} timed reads",
                 f"median {statistics.median(reads_ms):.1f} ms, p99 {p99:.1f} ms",
                 "p99 under 50 ms", p99 < 50)
    bench.report("server's peak memory", f"{server.peak_mib:.0f} MiB", "under 150 MiB",
                 server.peak_mib < 150)


async def time_verdicts(bench: Bench, server: Server) -> list[tuple[float, float]]:
    """The milliseconds of `judge run` and of the server in each round, after one to warm up."""
    source = (PROGRAMS / "sum.c").read_text()
    file = bench.folder / "fresh.c"
    rounds = []
    with closing(Connection(server.port, await sign_up(server, 0))) as connection:
        for number in range(ROUNDS + 1):
            file.write_text(f"{source}int run_{number} = 1;\n")
            alone = bench.seconds([JUDGE, "run", server.folder / "problems/p0", file])
            start = time.perf_counter()
            submission = await connection.submit(0, file.name, f"{source}int sent_{number} = 1;\n")
            assert (await connection.judgement(submission))["judgement_type_id"] == "AC"
            rounds.append((alone * 1000, (time.perf_counter() - start) * 1000))
    return rounds[1:]


def one_verdict(bench: Bench) -> None:
    """From submitting a new C source to its verdict on 10 tests, on an idle server"""
    server = Server(bench, "idle", tests=10)
    try:
        alone, served = zip(*asyncio.run(time_verdicts(bench, server)))
    finally:
        server.kill()
    bench.report("judge run", spread(alone, " ms"))
    bench.report("judge serve", spread(served, " ms"), "at most 1.3x plus 20 ms",
                 statistics.median(served) <= 1.3 * statistics.median(alone) + 20)
