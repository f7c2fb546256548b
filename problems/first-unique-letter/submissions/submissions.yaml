brute_force/count_each_time.py:
  score: 60
time_limit_exceeded/stops_at_a_twin.c:
  score: 60
wrong_answer/alphabet_order.py:
  score: 0
wrong_answer/only_later_letters.c:
  score: 0
