brute_force/largest_each_time.py:
  score: 50
wrong_answer/loses_the_rest.py:
  score: 0
wrong_answer/skips_equal.c:
  score: 0
