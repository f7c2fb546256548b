"""Judging one submission, against compiling it and nothing more."""

import shutil
from pathlib import Path

from rig import JUDGE, PROGRAMS, Command, Rig, ratios, spread

TESTS = 10
CPP_ROUNDS = 7
C_ROUNDS = 41


def ten_tests(rig: Rig, name: str) -> Path:
    return rig.problem(name, ((f"{n} {n * n}\n", f"{n + n * n}\n") for n in range(TESTS)))


def new_cpp(rig: Rig) -> None:
    """`judge run` of a new C++ source with <bits/stdc++.h> on 10 tests, against `g++ -O2` of it"""
    problem = ten_tests(rig, "new-cpp")
    source = rig.folder / "sum.cpp"
    shutil.rmtree(rig.folder / "cache", ignore_errors=True)
    plain, own = [], []
    for number in range(2 + CPP_ROUNDS):
        source.write_text((PROGRAMS / "sum.cpp").read_text() + f"int version = {number};\n")
        plain.append(rig.seconds(["g++", "-O2", "-o", rig.folder / "a.out", source]))
        own.append(rig.seconds([JUDGE, "run", problem, source]))
    first, second, *later = ratios(own, plain)
    rig.report("g++ -O2", spread(plain, " s"))
    rig.report("judge, from an empty cache", f"{first:.2f}x")
    rig.report("judge, building the header", f"{second:.2f}x")
    rig.at_most("judge, from then on", later, 0.4)


def unchanged_c(rig: Rig) -> None:
    """`judge run` of an unchanged C source on 10 tests, against `gcc -O2` of it"""
    source = PROGRAMS / "sum.c"
    gcc: Command = ["gcc", "-O2", "-o", rig.folder / "a.out", source]
    judge: Command = [JUDGE, "run", ten_tests(rig, "unchanged-c"), source]
    times = rig.interleave({"gcc": gcc, "judge": judge}, C_ROUNDS)
    rig.report("gcc -O2", spread([1000 * each for each in times["gcc"]], " ms"))
    rig.at_most("judge", ratios(times["judge"], times["gcc"]), 0.5)
