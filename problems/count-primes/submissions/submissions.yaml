brute_force/every_divisor.py:
  score: 30
time_limit_exceeded/trial_division.c:
  score: 60
wrong_answer/misses_the_square.py:
  score: 0
wrong_answer/stops_before_limit.c:
  score: 0
