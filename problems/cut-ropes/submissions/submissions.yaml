brute_force/each_length.py:
  score: 40
wrong_answer/joins_leftovers.py:
  score: 0
wrong_answer/up_to_shortest.c:
  score: 0
