wrong_answer/whole_division.py: {score: 6}
run_time_error/unguarded.py: {score: 6}
