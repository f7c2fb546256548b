solver: ../../solvers/count_multiples.c
testdata: ../../testdata/count-multiples
difficulty: 1
compare: {prompt_sensitive: false}
function: countMultiples
input:
  - {name: low, type: long, range: [1, 1000000000000000000]}
  - {name: high, type: long, range: [low, 1000000000000000000]}
  - {name: step, type: long, range: [1, 1000000000000000000]}
output: long
