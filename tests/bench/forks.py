"""One new submission with fork servers, against the same judge with fresh processes alone."""

import asyncio
import time
from contextlib import closing

from class_sources import make_source
from classes import sums
from contest import serve_practice
from measuring import JUDGE, Bench, ratios, spread
from server import Connection, Server, sign_up

ROUNDS = 15


def without_forks(bench: Bench) -> Bench:
    table = bench.folder / "no-forks.yaml"
    table.write_text("python3: {forks: false}\njava: {forks: false}\n")
    other = Bench(bench.folder)
    other.environment["JUDGE_LANGUAGES"] = str(table)
    return other


def one_source(bench: Bench) -> None:
    """`judge run` of one new source, against the same with `forks: false`"""
    fresh_bench = without_forks(bench)
    for tests in [1, 10]:
        problem = sums(bench, f"one-source-{tests}", tests)
        for extension in ["py", "java"]:
            source = bench.folder / f"new.{extension}"
            seconds = []
            for number in range(2 * ROUNDS + 2):
                source.write_text(make_source(extension, 100 * tests + number))
                seconds.append([bench, fresh_bench][number % 2].seconds(
                    [JUDGE, "run", problem, source]))
            # On one test no server is started, so the bound is only for the machine's noise.
            bench.at_most(f"{extension} on {tests} test(s)", ratios(seconds[2::2], seconds[3::2]),
                          1.05 if tests == 1 else 1)


async def time_java(servers: list[Server]) -> list[list[float]]:
    """For each server, the seconds to each verdict."""
    cookies = [await sign_up(server, 0) for server in servers]
    seconds: list[list[float]] = [[] for _ in servers]
    for number in range(ROUNDS * len(servers)):
        turn = number % len(servers)
        source = make_source("java", 5000 + number)
        with closing(Connection(servers[turn].port, cookies[turn])) as connection:
            start = time.perf_counter()
            submission = await connection.submit(0, "Main.java", source)
            assert (await connection.judgement(submission))["judgement_type_id"] == "AC"
            seconds[turn].append(time.perf_counter() - start)
    return seconds


def java_verdict(bench: Bench) -> None:
    """From submitting a new Java source to its verdict on 10 tests, against `forks: false`"""
    servers = [serve_practice(bench, "forking", 10),
               serve_practice(without_forks(bench), "not-forking", 10)]
    try:
        forked, fresh = asyncio.run(time_java(servers))
    finally:
        for server in servers:
            server.kill()
    bench.report("fresh processes", spread(fresh, " s"))
    bench.at_most("fork servers", ratios(forked, fresh), 0.5)
