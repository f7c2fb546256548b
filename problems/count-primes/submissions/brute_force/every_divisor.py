"""Divides each number by every smaller one."""


def count_primes(limit: int) -> int:
    return sum(all(number % divisor for divisor in range(2, number))
               for number in range(2, limit + 1))
