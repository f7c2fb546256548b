wrong_answer/always_succeeds.py: {score: 7}
wrong_answer/ignores_output.py: {score: 8}
