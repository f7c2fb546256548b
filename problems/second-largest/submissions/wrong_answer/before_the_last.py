# Forgets that several people may share the gold.
input()
scores = sorted(map(int, input().split()))
print(scores[-2] if len(scores) > 1 else scores[0])
