solver: ../../solvers/count_pairs.c
testdata: ../../testdata/count-pairs
difficulty: 2
compare: {prompt_sensitive: false}
function: countPairs
input:
  - {name: weights, type: "int[]", length: [1, 200000], range: [1, 1000000000], sorted: true}
  - {name: limit, type: int, range: [1, 2000000000]}
output: long
