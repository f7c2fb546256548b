a = float(input("a> "))
sign = input("op> ")
b = float(input("b> "))
if sign not in "+-*/" or (sign == "/" and b == 0):
    print("error")
else:
    print("Result:", a + b if sign == "+" else a - b if sign == "-" else a * b if sign == "*" else a // b)
