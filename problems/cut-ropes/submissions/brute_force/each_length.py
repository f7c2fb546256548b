"""Tries each length, from the longest down."""


def cut_ropes(ropes: list[int], pieces: int) -> int:
    length = max(ropes)
    while length > 0 and sum(rope // length for rope in ropes) < pieces:
        length -= 1
    return length
