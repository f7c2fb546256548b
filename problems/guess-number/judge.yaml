solver: ../../solvers/guess_number.c
testdata: ../../testdata/guess-number
difficulty: 2
input:
  - {name: most, type: int, range: [1, 1000000000]}
  - {name: secret, type: int, range: [1, most]}
