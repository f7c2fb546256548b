brute_force/all_rules_each_time.py:
  score: 40
wrong_answer/as_first_met.py:
  score: 0
wrong_answer/fewest_rules_first.py:
  score: 0
