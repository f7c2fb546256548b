# Divides with /, which rounds large numbers.
a, b, k = map(int, input().split())
print(int(b / k) - int((a - 1) / k))
