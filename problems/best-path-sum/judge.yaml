solver: ../../solvers/best_path_sum.c
testdata: ../../testdata/best-path-sum
difficulty: 3
function: bestPathSum
input:
  - {name: root, type: TreeNode, length: [1, 50000], range: [-10000, 10000]}
output: int
