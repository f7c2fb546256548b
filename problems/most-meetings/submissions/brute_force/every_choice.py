"""Tries every choice of meetings, from the largest choices down."""

from itertools import combinations


def most_meetings(meetings: list[list[int]]) -> int:
    for count in range(len(meetings), 0, -1):
        for held in combinations(sorted(meetings), count):
            if all(sum(before) <= after[0] for before, after in zip(held, held[1:])):
                return count
    return 0
