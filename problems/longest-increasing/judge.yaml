solver: ../../solvers/longest_increasing.c
testdata: ../../testdata/longest-increasing
difficulty: 4
function: longestIncreasing
input:
  - {name: heights, type: "int[]", length: [1, 200000], range: [1, 1000000000]}
output: int
