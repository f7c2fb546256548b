unit_tests: [test_stack.py]         # run by pytest or unittest, as they are
solver: solution/stack.py
points: 1
tests:
  test_push_adds_an_item: {sample: true}      # students get this test; the others are secret
  test_pop_returns_the_newest: {points: 2, hint: Which end of the list is the top?}
