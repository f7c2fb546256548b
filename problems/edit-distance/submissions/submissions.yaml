brute_force/every_edit.py:
  score: 30
wrong_answer/common_subsequence.c:
  score: 0
wrong_answer/place_by_place.py:
  score: 0
