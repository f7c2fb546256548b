solver: ../../solvers/count_primes.c
testdata: ../../testdata/count-primes
difficulty: 2
compare: {prompt_sensitive: false}
function: countPrimes
input:
  - {name: limit, type: int, range: [1, 20000000]}
output: int
