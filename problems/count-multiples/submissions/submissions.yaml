brute_force/each_house.py:
  score: 60
wrong_answer/divides_distance.c:
  score: 0
wrong_answer/float_division.py:
  score: 60
