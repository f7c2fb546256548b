"""Tries every handful of coins, from the smallest handfuls up."""

from itertools import combinations_with_replacement


def fewest_coins(coins: list[int], amount: int) -> int:
    for count in range(amount + 1):
        if amount in map(sum, combinations_with_replacement(coins, count)):
            return count
    return -1
