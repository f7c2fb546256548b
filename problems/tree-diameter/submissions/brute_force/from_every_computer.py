"""Searches from every computer."""


def tree_diameter(computers: int, links: list[list[int]]) -> int:
    neighbours: list[list[int]] = [[] for _ in range(computers + 1)]
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)

    longest = 0
    for start in range(1, computers + 1):
        paths = [(start, 0, 0)]
        for at, before, length in paths:
            paths.extend((to, at, length + 1) for to in neighbours[at] if to != before)
            longest = max(longest, length)
    return longest
