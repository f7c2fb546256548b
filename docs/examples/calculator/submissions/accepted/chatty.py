import operator

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

print("*** Calculator ***")
left = float(input("Enter number 1: "))
sign = input("Which of + - * /? ").strip()
right = float(input("Enter number 2: "))
try:
    print(f"\nResult: {OPERATIONS[sign](left, right)}")
except (KeyError, ZeroDivisionError):
    print("error")
input("Press Enter to exit")
