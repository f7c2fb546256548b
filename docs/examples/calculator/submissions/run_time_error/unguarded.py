a = float(input("a: "))
sign = input("op: ")
b = float(input("b: "))
print(f"Result: {eval(f'a {sign} b')}" if sign in "+-*/" else "error")
