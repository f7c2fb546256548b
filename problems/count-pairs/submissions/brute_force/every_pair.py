"""Tries every pair."""

from itertools import combinations


def count_pairs(weights: list[int], limit: int) -> int:
    return sum(one + other <= limit for one, other in combinations(weights, 2))
