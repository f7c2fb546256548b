brute_force/every_choice.py:
  score: 20
time_limit_exceeded/all_earlier.c:
  score: 50
wrong_answer/demands_a_gap.py:
  score: 0
wrong_answer/earliest_start.py:
  score: 0
