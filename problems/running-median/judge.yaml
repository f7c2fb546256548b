solver: ../../solvers/running_median.c
testdata: ../../testdata/running-median
difficulty: 4
class: RunningMedian
calls: [1, 200000]
methods:
  - {name: add, input: [{name: value, type: int, range: [-1000000000, 1000000000]}], adds: 1}
  - {name: median, output: int, needs: 1}
