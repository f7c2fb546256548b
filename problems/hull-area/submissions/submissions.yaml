brute_force/every_pair.py:
  score: 40
wrong_answer/in_doubles.py:
  score: 0
wrong_answer/sorts_by_x_alone.py:
  score: 0
