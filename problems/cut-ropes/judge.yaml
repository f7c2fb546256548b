solver: ../../solvers/cut_ropes.c
testdata: ../../testdata/cut-ropes
difficulty: 3
function: cutRopes
input:
  - {name: ropes, type: "int[]", length: [1, 100000], range: [1, 1000000000]}
  - {name: pieces, type: int, range: [1, 1000000000]}
output: int
