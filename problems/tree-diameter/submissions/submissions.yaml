brute_force/from_every_computer.py:
  score: 40
wrong_answer/from_the_first.py:
  score: 0
wrong_answer/through_the_first.py:
  score: 0
