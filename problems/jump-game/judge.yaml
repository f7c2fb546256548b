solver: ../../solvers/jump_game.c
testdata: ../../testdata/jump-game
difficulty: 2
function: canJump
input:
  - {name: nums, type: "int[]", length: [1, 200000], range: [0, 1000000]}
output: bool
