solver: solver.py
tests:
  sample: {in: 2024, ans: "yes", points: 0}
  common: {in: 2023, points: 1}
  leap: {in: 1996, points: 1}
  century: {in: 1900, points: 1, hint: Is every fourth year a leap year?}
  fourth-century: {in: 2000, points: 1}
