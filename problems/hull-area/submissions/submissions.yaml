brute_force/every_pair.py:
  score: 40
time_limit_exceeded/gift_wrapping.cpp:
  score: 40
wrong_answer/in_doubles.py:
  score: 0
wrong_answer/sorts_by_x_alone.py:
  score: 0
