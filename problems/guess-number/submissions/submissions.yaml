wrong_answer/counts_up.py:
  score: 40
wrong_answer/keeps_the_guess.py:
  score: 0
wrong_answer/never_guesses_the_last.py:
  score: 0
