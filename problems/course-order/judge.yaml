solver: ../../solvers/course_order.c
testdata: ../../testdata/course-order
difficulty: 3
function: courseOrder
input:
  - {name: courses, type: int, range: [1, 100000]}
  - {name: rules, type: "int[][]", graph: acyclic, vertices: [1, courses], length: [0, 200000]}
output: "int[]"
