brute_force/every_pair.py:
  score: 40
wrong_answer/int_count.c:
  score: 40
wrong_answer/strictly_less.py:
  score: 0
