solver: ../../solvers/tree_diameter.c
testdata: ../../testdata/tree-diameter
difficulty: 3
function: treeDiameter
input:
  - {name: computers, type: int, range: [1, 100000]}
  - {name: links, type: "int[][]", graph: tree, vertices: [1, computers]}
output: int
