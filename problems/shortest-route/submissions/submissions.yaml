brute_force/all_roads_again.py:
  score: 30
time_limit_exceeded/keeps_stale_entries.cpp:
  score: 30
wrong_answer/marks_too_early.cpp:
  score: 0
wrong_answer/one_way_roads.py:
  score: 0
time_limit_exceeded/until_nothing_changes.c:
  score: 30
time_limit_exceeded/plain_queue.cpp:
  score: 30
