"""Tests every house."""


def count_multiples(low: int, high: int, step: int) -> int:
    return sum(house % step == 0 for house in range(low, high + 1))
