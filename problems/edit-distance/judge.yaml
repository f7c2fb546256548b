solver: ../../solvers/edit_distance.c
testdata: ../../testdata/edit-distance
difficulty: 3
function: editDistance
input:
  - {name: typed, type: string, length: [1, 1000]}
  - {name: meant, type: string, length: [1, 1000]}
output: int
