brute_force/every_split.py:
  score: 20
time_limit_exceeded/whole_table.c:
  score: 50
wrong_answer/cuts_the_longest.py:
  score: 0
wrong_answer/up_to_the_average.py:
  score: 0
