solver: ../../solvers/fewest_coins.c
testdata: ../../testdata/fewest-coins
difficulty: 3
function: fewestCoins
input:
  - {name: coins, type: "int[]", length: [1, 100], range: [1, 10000], distinct: true}
  - {name: amount, type: int, range: [0, 10000]}
output: int
