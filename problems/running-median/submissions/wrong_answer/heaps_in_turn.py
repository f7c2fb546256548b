# Fills the two heaps in turn, and never moves a number across.
class RunningMedian:
    def __init__(self):
        self.lower, self.upper = [], []

    def add(self, value):
        if len(self.lower) == len(self.upper):
            heappush(self.lower, -value)
        else:
            heappush(self.upper, value)

    def median(self):
        return -self.lower[0]
