"""A contest's server on loopback: a crowd across crashes, and one verdict when it is idle."""

import asyncio
import json
import random
import resource
import sqlite3
import statistics
import time
from contextlib import closing, suppress
from typing import Any

from measuring import JUDGE, PROGRAMS, Bench, spread
from server import BROKEN, Connection, ReadTimer, Server, sign_up, write_sums

CLIENTS = 500
SUBMISSIONS = 1000
KILLS = 20
PROBLEMS = 5
LIFE_SECONDS = 1.7
ROUNDS = 20


def serve_practice(bench: Bench, name: str, tests: int) -> Server:
    folder = bench.folder / name
    write_sums(bench, name, PROBLEMS, tests)
    (folder / "contest.yaml").write_text("id: club\nname: Club\npractice: true\n"
                                         "submissions_per_minute: 1000\n")
    (folder / "problems.yaml").write_text("".join(f"- p{number}\n" for number in range(PROBLEMS)))
    return Server(bench, folder)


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
    server = serve_practice(bench, "crowd", tests=1)
    played = Crowd(server)
    try:
        cookies = asyncio.run(sign_up_all(server))
        timer = ReadTimer(server.port, cookies[0], "/ui/board")
        final = asyncio.run(played.play(cookies))
        timer.report(bench)
    finally:
        server.kill()
    lost, twice = count_faults(played, final)
    bench.report("scoreboard reads by the crowd", f"{played.reads:,}")
    bench.report("submissions lost", f"{lost} of {len(played.acknowledged)}", "none", not lost)
    bench.report("submissions judged twice", str(twice), "none", not twice)
    server.report_memory()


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
    server = serve_practice(bench, "idle", tests=10)
    try:
        alone, served = zip(*asyncio.run(time_verdicts(bench, server)))
    finally:
        server.kill()
    bench.report("judge run", spread(alone, " ms"))
    bench.report("judge serve", spread(served, " ms"), "at most 1.3x plus 20 ms",
                 statistics.median(served) <= 1.3 * statistics.median(alone) + 20)
