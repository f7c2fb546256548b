solver: ../../solvers/shortest_route.c
testdata: ../../testdata/shortest-route
difficulty: 4
function: shortestRoute
input:
  - {name: towns, type: int, range: [2, 100000]}
  - name: roads
    type: "int[][]"
    graph: undirected
    vertices: [1, towns]
    length: [0, 200000]
    weights: [1, 1000000000]
output: long
