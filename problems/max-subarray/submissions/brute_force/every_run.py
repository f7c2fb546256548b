"""Adds up every run."""

from itertools import accumulate


def max_subarray(profits: list[int]) -> int:
    return max(max(accumulate(profits[first:])) for first in range(len(profits)))
