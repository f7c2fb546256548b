"""Tries every choice of peaks, from the largest choices down."""

from itertools import combinations


def longest_increasing(heights: list[int]) -> int:
    for count in range(len(heights), 0, -1):
        for climbed in combinations(heights, count):
            if all(before < after for before, after in zip(climbed, climbed[1:])):
                return count
    return 0
