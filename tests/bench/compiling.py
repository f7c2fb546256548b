"""Judging one submission, against compiling it and nothing more."""

import shutil
from pathlib import Path

from measuring import JUDGE, PROGRAMS, Bench, Command, ratios, spread

TESTS = 10
CPP_ROUNDS = 7
C_ROUNDS = 41


def ten_tests(bench: Bench, name: str) -> Path:
    return bench.problem(name, ((f"{n} {n * n}\n", f"{n + n * n}\n") for n in range(TESTS)))


def new_cpp(bench: Bench) -> None:
    """`judge run` of a new C++ source with <bits/stdc++.h> on 10 tests, against `g++ -O2` of it"""
    problem = ten_tests(bench, "new-cpp")
    source = bench.folder / "sum.cpp"
    shutil.rmtree(bench.folder / "cache", ignore_errors=True)
    plain, own = [], []
    for number in range(2 + CPP_ROUNDS):
        source.write_text((PROGRAMS / "sum.cpp").read_text() + f"int version = {number};\n")
        plain.append(bench.seconds(["g++", "-O2", "-o", bench.folder / "a.out", source]))
        own.append(bench.seconds([JUDGE, "run", problem, source]))
    first, second, *later = ratios(own, plain)
    bench.report("g++ -O2", spread(plain, " s"))
    bench.report("judge, from an empty cache", f"{first:.2f}x")
    bench.report("judge, building the header", f"{second:.2f}x")
    bench.at_most("judge, from then on", later, 0.4)


def unchanged_c(bench: Bench) -> None:
    """`judge run` of an unchanged C source on 10 tests, against `gcc -O2` of it"""
    source = PROGRAMS / "sum.c"
    gcc: Command = ["gcc", "-O2", "-o", bench.folder / "a.out", source]
    judge: Command = [JUDGE, "run", ten_tests(bench, "unchanged-c"), source]
    times = bench.interleave({"gcc": gcc, "judge": judge}, C_ROUNDS)
    bench.report("gcc -O2", spread([1000 * each for each in times["gcc"]], " ms"))
    bench.at_most("judge", ratios(times["judge"], times["gcc"]), 0.5)
