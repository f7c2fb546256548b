brute_force/count_above.py:
  score: 60
time_limit_exceeded/bubble_sort.c:
  score: 60
wrong_answer/before_the_last.py:
  score: 0
wrong_answer/starts_from_zero.c:
  score: 0
