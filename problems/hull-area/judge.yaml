solver: ../../solvers/hull_area.c
testdata: ../../testdata/hull-area
difficulty: 4
function: hullArea
input:
  - name: trees
    type: "int[][]"
    length: [1, 100000]
    columns: 2
    range: [-500000000, 500000000]
output: long
