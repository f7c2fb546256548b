"""Tries every handful of coins, from the smallest handfuls up."""

from itertools import combinations_with_replacement


def fewest_coins(coins: list[int], amount: int) -> int:
    for count in range(amount + 1):
        handfuls = combinations_with_replacement(coins, count)
        if any(sum(handful) == amount for handful in handfuls):
            return count
    return -1
