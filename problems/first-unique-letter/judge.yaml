solver: ../../solvers/first_unique_letter.c
testdata: ../../testdata/first-unique-letter
difficulty: 1
compare: {prompt_sensitive: false}
function: firstUniqueLetter
input:
  - {name: word, type: string, length: [1, 200000]}
output: int
