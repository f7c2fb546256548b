"""Compares each letter with all the others."""


def first_unique_letter(word: str) -> int:
    for place, letter in enumerate(word, 1):
        if sum(other == letter for other in word) == 1:
            return place
    return 0
