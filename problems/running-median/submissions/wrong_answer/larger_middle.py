# Gives the larger of two middle numbers.
from heapq import heappop, heappush, heappushpop


class RunningMedian:
    def __init__(self):
        self.lower, self.upper = [], []

    def add(self, value):
        heappush(self.lower, -heappushpop(self.upper, value))
        if len(self.lower) > len(self.upper):
            heappush(self.upper, -heappop(self.lower))

    def median(self):
        return self.upper[0]
