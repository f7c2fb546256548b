solver: ../../solvers/merge_lists.c
testdata: ../../testdata/merge-lists
difficulty: 2
compare: {prompt_sensitive: false}
function: mergeLists
input:
  - {name: first, type: ListNode, length: [0, 100000], range: [0, 1000000000], sorted: true}
  - {name: second, type: ListNode, length: [0, 100000], range: [0, 1000000000], sorted: true}
output: ListNode
