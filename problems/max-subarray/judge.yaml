solver: ../../solvers/max_subarray.c
testdata: ../../testdata/max-subarray
difficulty: 2
compare: {prompt_sensitive: false}
function: maxSubarray
input:
  - {name: profits, type: "int[]", length: [1, 200000], range: [-1000000000, 1000000000]}
output: long
