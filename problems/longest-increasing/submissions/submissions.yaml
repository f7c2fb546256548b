brute_force/every_choice.py:
  score: 20
time_limit_exceeded/all_earlier.c:
  score: 50
wrong_answer/equal_peaks.py:
  score: 0
wrong_answer/only_neighbours.c:
  score: 0
wrong_answer/reachable_infinity.py:
  score: 0
