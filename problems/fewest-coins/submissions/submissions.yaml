brute_force/every_handful.py:
  score: 40
wrong_answer/each_coin_once.c:
  score: 0
wrong_answer/largest_first.py:
  score: 0
