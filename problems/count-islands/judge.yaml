solver: ../../solvers/count_islands.c
testdata: ../../testdata/count-islands
difficulty: 2
compare: {prompt_sensitive: false}
function: countIslands
input:
  - {name: chart, type: "int[][]", length: [1, 500], range: [0, 1]}
output: int
