import operator

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

left = float(input("Enter number 1: "))
sign = input("Which of + - * /? ").strip()
right = float(input("Enter number 2: "))
try:
    print(f"{left} {sign} {right} = {OPERATIONS[sign](left, right)}")
except (KeyError, ZeroDivisionError):
    print("ERROR")
