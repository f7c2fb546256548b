"""A pair of trees is a side of the fence if all the others are to its left, or between the two."""

from itertools import permutations


def hull_area(trees: list[list[int]]) -> int:
    points = {(x, y) for x, y in trees}
    area = 0
    for (ax, ay), (bx, by) in permutations(points, 2):
        turns = [((bx - ax) * (y - ay) - (by - ay) * (x - ax),
                  (ax - x) * (x - bx) + (ay - y) * (y - by)) for x, y in points]
        if min(turns) >= (0, 0):
            area += ax * by - ay * bx
    return area
