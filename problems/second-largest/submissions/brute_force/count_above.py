"""Looks for a score that has exactly one different score above it."""


def second_largest(scores: list[int]) -> int:
    for score in scores:
        if len({other for other in scores if other > score}) == 1:
            return score
    return scores[0]
