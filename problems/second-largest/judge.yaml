solver: ../../solvers/second_largest.c
testdata: ../../testdata/second-largest
difficulty: 1
compare: {prompt_sensitive: false}
function: secondLargest
input:
  - {name: scores, type: "int[]", length: [1, 200000], range: [-1000000000, 1000000000]}
output: int
