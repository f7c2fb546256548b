"""A site with years of contests behind it, and one that is running."""

import asyncio
import json
import random
import sqlite3
import statistics
import time
from contextlib import closing

from measuring import Bench, spread
from server import Connection, ReadTimer, Server, sign_up, write_sums

CONTESTS = 200
MEMBERS = 5000
TEAMS = 500  # in each contest
SUBMISSIONS = 1_000_000
PROBLEMS = 200
PROBLEMS_EACH = 10
LISTERS = 20
SENDERS = 20
SEND_PAUSE_SECONDS = 0.2
SECONDS = 30
STARTS = 5
HOUR_MS = 3_600_000
LIVE = f"week-{CONTESTS}"
SOURCE = "print(sum(map(int, input().split())))\n"

# Each statement fills a table with numbered rows, as the server would have left it. The last
# contest began two hours ago, and each other one a day before the next.
NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {})"
HISTORY = [
    f"""{NUMBERS.format(MEMBERS)}
    INSERT INTO members (id, username, username_key, name, name_key, team_id)
    SELECT 1000 + i, 'm' || i, 'm' || i, 'Member ' || i, 'member ' || i, 'm' || i FROM n""",
    f"""UPDATE contests SET thawed_ms = :now,
        started_ms = :now - {2 * HOUR_MS} - ({CONTESTS + 1} - key) * {24 * HOUR_MS},
        finalized_ms = iif(id = '{LIVE}', 0, :now) WHERE origin = 'browser'""",
    f"""{NUMBERS.format(CONTESTS * TEAMS)}
    INSERT INTO teams (key, contest, id, name, kind, named_after)
    SELECT i + 1, i / {TEAMS} + 2, team_id, name, 'official', id
    FROM n JOIN members ON id = 1000 + i % {MEMBERS}""",
    """INSERT INTO team_members (member, contest, team, points)
    SELECT named_after, contest, key, key % 100 FROM teams""",
    f"""{NUMBERS.format(SUBMISSIONS)}
    INSERT INTO submissions (id, member, contest, team, problem, language, time_ms, verdict, scores,
        cpu_ms, started_ms, ended_ms, problem_hash)
    SELECT i + 1, named_after, c.key, t.key, problem, 'python3',
        c.started_ms + i % {SUBMISSIONS // CONTESTS} * 1000, iif(i % 3, 'WA', 'AC'), '[0]', 10,
        :now, :now, hash
    FROM n CROSS JOIN contests c ON c.key = i / {SUBMISSIONS // CONTESTS} + 2
    CROSS JOIN teams t ON t.key = (c.key - 2) * {TEAMS} + i * 7 % {TEAMS} + 1
    CROSS JOIN contest_problems p ON p.contest = c.key AND ordinal = i / 499 % {PROBLEMS_EACH}""",
    "INSERT INTO files SELECT id, 'a.py', CAST(:source AS BLOB) FROM submissions",
    """INSERT INTO judgements
    SELECT id, 1, verdict, scores, cpu_ms, started_ms, ended_ms, '{}', '{}' FROM submissions""",
]


async def make_contests(server: Server) -> str:
    """The host's cookie."""
    with closing(Connection(server.port)) as host:
        await host.ask("/ui/login", {"username": "host", "password": server.host_password})
        for week in range(1, CONTESTS + 1):
            problems = [f"p{(week * PROBLEMS_EACH + n) % PROBLEMS}" for n in range(PROBLEMS_EACH)]
            await host.ask("/ui/host/contests", {"name": f"Week {week}", "duration": "5:00:00",
                                                 "submissions_per_minute": 1000,
                                                 "problems": problems})
        return host.cookie


def add_history(server: Server) -> None:
    with closing(sqlite3.connect(server.folder / "site.db")) as database, database:
        for statement in HISTORY:
            database.execute(statement, {"now": int(time.time() * 1000), "source": SOURCE})
        assert database.execute("SELECT count(*) FROM submissions").fetchone() == (SUBMISSIONS,)


def time_start(server: Server) -> float:
    start = time.perf_counter()
    server.start()
    return time.perf_counter() - start


async def list_everything(port: int, cookie: str, is_host: bool, sizes: list[int]) -> None:
    """Every list of the site, and of one contest after another."""
    with closing(Connection(port, cookie)) as connection:
        while True:
            contest = f"week-{random.randint(1, CONTESTS)}"
            paths = ["/api/contests", "/ui/contests", "/ui/archive", "/ui/season"]
            paths += [f"/contests/{contest}/ui/{name}" for name in ["board", "submissions"]]
            paths += [f"/api/contests/{contest}/{name}" for name in [
                "teams", "submissions", "judgements", "awards", "scoreboard",
                "event-feed?stream=false"]]
            if is_host:
                paths += ["/ui/host/accounts", "/ui/host/library",
                          f"/contests/{contest}/ui/host/results.csv"]
            for path in random.sample(paths, len(paths)):
                sizes.append(len(await connection.ask(path)))


async def play(server: Server, host_cookie: str) -> None:
    """Five submissions a second keep the live board changing."""
    cookies = [await sign_up(server, number) for number in range(SENDERS)]
    timer = ReadTimer(server.port, cookies[0], f"/contests/{LIVE}/ui/board")
    sizes: list[int] = []
    listers = [asyncio.create_task(list_everything(server.port, each, each == host_cookie, sizes))
               for each in [host_cookie] * 2 + cookies[:LISTERS - 2]]
    deadline = time.monotonic() + SECONDS
    while time.monotonic() < deadline:
        await asyncio.sleep(SEND_PAUSE_SECONDS)
        with closing(Connection(server.port, random.choice(cookies))) as connection:
            await connection.submit(random.randrange(PROBLEMS_EACH), "a.py", SOURCE,
                                    f"/contests/{LIVE}")
    timer.report(server.bench)
    for lister in listers:
        assert lister.cancel(), lister.exception()
    with closing(Connection(server.port)) as connection:
        rows = json.loads(await connection.ask(f"/contests/{LIVE}/ui/board"))["rows"]
    assert len(rows) > TEAMS
    server.bench.report("lists read meanwhile", f"{len(sizes):,}, of {sum(sizes) >> 20:,} MiB")


def long_season(bench: Bench) -> None:
    """A site of 200 contests, 5,000 members and a million submissions, while 20 clients list it"""
    write_sums(bench, "season", PROBLEMS, tests=1)
    (bench.folder / "season/site.yaml").write_text("name: Club\n")
    server = Server(bench, bench.folder / "season")
    try:
        host_cookie = asyncio.run(make_contests(server))
        server.kill()
        add_history(server)
        starts = [time_start(server)]
        while len(starts) < STARTS:
            server.kill()
            starts.append(time_start(server))
        bench.report("start", spread(starts, " s"), "under 1 s", statistics.median(starts) < 1)
        asyncio.run(play(server, host_cookie))
    finally:
        server.kill()
    server.report_memory()
