# Keeps cutting the longest shift as evenly as it can.
from bisect import bisect_left
from heapq import heappop, heappush
from itertools import accumulate


def fairShifts(jobs, shifts):
    before = [0, *accumulate(jobs)]
    heap = [(len(jobs) == 1, -before[-1], 0, len(jobs))]
    for _ in range(shifts - 1):
        _, _, start, end = heappop(heap)
        middle = (before[start] + before[end]) / 2
        after = bisect_left(before, middle, start + 1, end - 1)
        cut = min(after, max(after - 1, start + 1), key=lambda place: abs(before[place] - middle))
        for first, last in (start, cut), (cut, end):
            heappush(heap, (last - first == 1, before[first] - before[last], first, last))
    return sum(time * time for _, time, _, _ in heap)
