"""A class that hands in just before its deadline, across crashes, beside a running contest."""

import asyncio
import json
import random
import statistics
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime, timezone
from itertools import count
from typing import Any

from measuring import Bench, spread
from server import BROKEN, Connection, Server, sign_up, write_sums

STUDENTS = 500
TESTS = 10
RUSH_SECONDS = 60
KILL_SECONDS = [15, 25, 35, 45, 55]  # into the rush
STUDENTS_AT_A_KILL = 10
POLL_SECONDS = 1
TEAM_PAUSE_SECONDS = 0.5
QUIET_ROUNDS = 20
PAGE_ROUNDS = 5
COURSE = "/ui/courses/cs1"
ASSIGNMENT = f"{COURSE}/assignments/sums"


@dataclass
class Student:
    number: int
    cookie: str
    receipt: Any = None
    tries: int = 0
    feedback_seconds: float = 0

    @property
    def mark(self) -> int:
        return self.number % (TESTS + 1)

    @property
    def source(self) -> str:
        """It passes as many tests as its mark, since each test's first number is its place."""
        return (f"a, b = map(int, input().split())  # {self.number}\n"
                f"print(a + b if a < {self.mark} else -1)\n")


async def ask(server: Server, cookie: str, path: str, body: Any = None) -> Any:
    with closing(Connection(server.port, cookie)) as connection:
        return json.loads(await connection.ask(path, body))


async def set_up(server: Server) -> tuple[str, list[Student]]:
    """The teacher's cookie, and the class."""
    with closing(Connection(server.port)) as host:
        await host.ask("/ui/login", {"username": "host", "password": server.host_password})
        await host.ask("/ui/host/contests", {"name": "Club", "duration": "5:00:00",
                                             "submissions_per_minute": 1000, "problems": ["p1"]})
        await host.ask("/contests/club/ui/host/start", {})
        await host.ask("/ui/courses", {"id": "cs1", "name": "Programming", "time_zone": "UTC"})
        await host.ask(f"{ASSIGNMENT}/library", {"problems": [{"id": "p0", "points": TESTS}]})
        code = json.loads(await host.ask(f"{COURSE}/settings", {"join_code": "new"}))["join_code"]
    cookies = await asyncio.gather(*(sign_up(server, number, course_code=code)
                                     for number in range(STUDENTS)))
    return host.cookie, [Student(*each) for each in enumerate(cookies)]


class Team:
    """Sends one new program after another to the contest."""

    def __init__(self, server: Server, cookie: str) -> None:
        self.server = server
        self.cookie = cookie
        self.numbers = count()

    async def time_verdict(self) -> float:
        source = f"print(sum(map(int, input().split())))  # {next(self.numbers)}\n"
        start = time.perf_counter()
        with closing(Connection(self.server.port, self.cookie)) as connection:
            submission = await connection.submit(1, "a.py", source, "/contests/club")
            assert (await connection.judgement(submission))["judgement_type_id"] == "AC"
        return time.perf_counter() - start

    async def time_verdicts_during(self, rush: "asyncio.Future[Any]") -> list[float]:
        """One that a kill cuts short is left out."""
        seconds = []
        while not rush.done():
            with suppress(*BROKEN):
                seconds.append(await self.time_verdict())
            await asyncio.sleep(TEAM_PAUSE_SECONDS)
        return seconds


class Rush:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.start = int(time.time()) + 2
        self.acknowledged = asyncio.Event()

    async def wait_until(self, second: float) -> None:
        await asyncio.sleep(self.start + second - time.time())

    async def hand_in(self, student: Student, second: float) -> None:
        """Sends the same token until it is acknowledged, and then polls as the page does."""
        await self.wait_until(second)
        body = {"files": [{"name": "sum.py", "text": student.source}], "token": "first"}
        start = time.perf_counter()
        while not student.receipt:
            student.tries += 1
            try:
                student.receipt = await ask(self.server, student.cookie, f"{ASSIGNMENT}/attempts",
                                            body)
            except BROKEN:
                await asyncio.sleep(random.random())
        self.acknowledged.set()
        while not student.feedback_seconds:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(*BROKEN):
                page = await ask(self.server, student.cookie, ASSIGNMENT)
                if all(attempt["is_judged"] for attempt in page["attempts"]):
                    student.feedback_seconds = time.perf_counter() - start

    async def crash(self) -> None:
        """Each kill follows one student's receipt, while the requests of others are under way."""
        for second in KILL_SECONDS:
            await self.wait_until(second - 0.001)
            self.acknowledged.clear()
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self.acknowledged.wait(), POLL_SECONDS)
            self.server.kill()
            await asyncio.to_thread(self.server.start)

    async def play(self, teacher: str, students: list[Student]) -> None:
        """They come ever faster, and the last a second before the deadline."""
        due = datetime.fromtimestamp(self.start + RUSH_SECONDS, timezone.utc)
        await ask(self.server, teacher, f"{ASSIGNMENT}/settings", {
            "is_published": True, "due": due.isoformat(),
            "late": {"flat_percent": 50, "max_days": 1}})
        seconds: list[float] = [*KILL_SECONDS] * STUDENTS_AT_A_KILL
        seconds += [random.triangular(0, RUSH_SECONDS - 1, RUSH_SECONDS - 1)
                    for _ in students[len(seconds):]]
        await asyncio.gather(self.crash(), *map(self.hand_in, students, seconds))


async def report_faults(server: Server, teacher: str, students: list[Student]) -> None:
    rows = {row["name"]: row for row in (await ask(server, teacher, f"{ASSIGNMENT}/marks"))["rows"]}
    faults = dict.fromkeys(["attempts lost", "attempts stored twice", "attempts made late",
                            "wrong marks"], 0)
    for student in students:
        row = rows[f"team{student.number}"]
        work = await ask(server, teacher, f"{ASSIGNMENT}/students/{row['id']}")
        kept = [(each["time_ms"], each["files"][0]["text"]) for each in work["shown_attempts"]]
        faults["attempts lost"] += (student.receipt["time_ms"], student.source) not in kept
        faults["attempts stored twice"] += row["attempt_count"] > 1
        faults["attempts made late"] += row["is_late"]
        faults["wrong marks"] += row["total"] != student.mark
    for label, number in faults.items():
        server.bench.report(label, f"{number} of {len(students)}", "none", not number)


async def report_pages(server: Server, teacher: str) -> None:
    pages = {"the marks table": "marks", "the class report": "report/index.html"}
    with closing(Connection(server.port, teacher)) as connection:
        for label, path in pages.items():
            seconds = []
            for _ in range(PAGE_ROUNDS):
                start = time.perf_counter()
                await connection.ask(f"{ASSIGNMENT}/{path}")
                seconds.append(time.perf_counter() - start)
            server.bench.report(label, spread(seconds, " s"))


async def play(server: Server) -> None:
    bench = server.bench
    teacher, students = await set_up(server)
    team = Team(server, await sign_up(server, STUDENTS))
    quiet = [await team.time_verdict() for _ in range(QUIET_ROUNDS + 1)][1:]
    rush = asyncio.create_task(Rush(server).play(teacher, students))
    busy = await team.time_verdicts_during(rush)
    await rush
    bench.report("attempts sent again", str(sum(student.tries > 1 for student in students)))
    await report_faults(server, teacher, students)
    bench.report("time to feedback", spread([each.feedback_seconds for each in students], " s"))
    bench.report("a team's verdict before the rush", spread(quiet, " s"))
    bench.at_most(f"its {len(busy)} verdicts in the rush",
                  [seconds / statistics.median(quiet) for seconds in busy], 3)
    await report_pages(server, teacher)


def last_minute(bench: Bench) -> None:
    """500 students hand in during the last minute, while the server is killed five times"""
    write_sums(bench, "school", 2, TESTS)
    (bench.folder / "school/site.yaml").write_text("name: School\n")
    server = Server(bench, bench.folder / "school")
    try:
        asyncio.run(play(server))
    finally:
        server.kill()
    server.report_memory()
