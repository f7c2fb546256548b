solver: ../../solvers/fair_shifts.c
testdata: ../../testdata/fair-shifts
difficulty: 5
function: fairShifts
input:
  - {name: jobs, type: "int[]", length: [1, 50000], range: [1, 10000]}
  - {name: shifts, type: int, range: [1, len(jobs)]}
output: long
