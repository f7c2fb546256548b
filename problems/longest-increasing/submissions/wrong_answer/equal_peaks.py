# Lets a peak follow one of the same height.
from bisect import bisect_right


def longestIncreasing(heights):
    ends = []
    for height in heights:
        place = bisect_right(ends, height)
        ends[place:place + 1] = [height]
    return len(ends)
