solver: solver.py
compare: {float_tolerance: 1e-6}
sanitize: true                      # a memory error in C or C++ fails the test
reveal: all                         # feedback shows every test; "names" keeps their data secret
tests:
  sample: {in: "3\n5 1 3", ans: 3, points: 0}
  one: {in: "1\n7", points: 1}
  unsorted: {in: "5\n9 2 7 4 1", points: 1}
  even: {in: "4\n1 2 3 4", points: 2, description: An even count}
  long: {in: "11\n30 4 100 25 8 61 12 9 77 50 3", points: 2, description: Eleven numbers}
