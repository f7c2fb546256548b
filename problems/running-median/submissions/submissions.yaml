brute_force/sort_each_time.py:
  score: 40
wrong_answer/heaps_in_turn.py:
  score: 0
wrong_answer/larger_middle.py:
  score: 0
