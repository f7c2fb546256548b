# Marks an unused length with a height that a peak can have.
from bisect import bisect_left


def longestIncreasing(heights):
    ends = [10**9] * len(heights)
    for height in heights:
        ends[bisect_left(ends, height)] = height
    return max(1, bisect_left(ends, 10**9))
