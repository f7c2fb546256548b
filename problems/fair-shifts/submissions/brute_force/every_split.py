"""Tries every choice of places to cut."""

from itertools import combinations


def fair_shifts(jobs: list[int], shifts: int) -> int:
    return min(sum(sum(jobs[start:end]) ** 2 for start, end in zip((0, *cuts), (*cuts, len(jobs))))
               for cuts in combinations(range(1, len(jobs)), shifts - 1))
