# Compares the letters that stand in the same place.
typed, meant = input().split()
print(sum(a != b for a, b in zip(typed, meant)) + abs(len(typed) - len(meant)))
