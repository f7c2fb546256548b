brute_force/from_every_node.py:
  score: 40
wrong_answer/allows_empty_path.c:
  score: 0
wrong_answer/counts_forks.py:
  score: 0
