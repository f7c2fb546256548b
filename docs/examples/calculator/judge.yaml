solver: submissions/accepted/calculator.c
testdata: tests
compare: {float_tolerance: 0.005}
tests:
  adds:       {in: "2\n+\n3", sample: true, description: Adds two numbers}
  subtracts:  {in: "2\n-\n7.5", description: Subtracts}
  multiplies: {in: "-4\n*\n2.5", description: Multiplies}
  divides:
    in: "7\n/\n2"
    points: 2
    description: Divides without rounding down
    hint: Dividing two integers drops the fraction.
  by-zero:
    in: "1\n/\n0"
    points: 2
    description: Refuses to divide by zero
  unknown:    {in: "1\n?\n2", sample: true, description: Refuses an unknown operator}
