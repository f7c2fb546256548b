solver: ../../solvers/dungeon_game.c
testdata: ../../testdata/dungeon-game
difficulty: 4
function: calculateMinimumHP
input:
  - {name: dungeon, type: "int[][]", length: [1, 1000], range: [-1000, 1000]}
output: int
