brute_force/relabel.py:
  score: 40
wrong_answer/diagonal_steps.c:
  score: 0
wrong_answer/down_and_right.py:
  score: 0
