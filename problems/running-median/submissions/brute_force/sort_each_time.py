"""Sorts all the numbers for each median."""


class RunningMedian:
    def __init__(self) -> None:
        self.values: list[int] = []

    def add(self, value: int) -> None:
        self.values.append(value)

    def median(self) -> int:
        return sorted(self.values)[(len(self.values) - 1) // 2]
