solver: ../../solvers/super_egg_drop.c
testdata: ../../testdata/super-egg-drop
difficulty: 5
function: superEggDrop
input:
  - {name: eggs, type: int, range: [1, 100]}
  - {name: floors, type: int, range: [1, 1000000000]}
output: int
