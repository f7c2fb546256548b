"""Tries each edit of the first letters, and remembers nothing."""


def edit_distance(typed: str, meant: str) -> int:
    if not typed or not meant:
        return len(typed + meant)
    return min(edit_distance(typed[1:], meant) + 1, edit_distance(typed, meant[1:]) + 1,
               edit_distance(typed[1:], meant[1:]) + (typed[0] != meant[0]))
