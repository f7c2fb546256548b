brute_force/count_each_time.py:
  score: 60
wrong_answer/alphabet_order.py:
  score: 40
wrong_answer/only_later_letters.c:
  score: 0
