brute_force/every_run.py:
  score: 40
wrong_answer/allows_empty_run.py:
  score: 0
wrong_answer/int_total.c:
  score: 40
