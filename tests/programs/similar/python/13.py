taken = set()
for _ in range(int(input())):
    s, e = input().split()
    for minute in range(int(s), int(e)):
        taken.add(minute)

minutes = sorted(taken)
blocks = 1
longest = 0
i = 1
while i < len(minutes):
    free = minutes[i] - minutes[i - 1] - 1
    if free > 0:
        blocks = blocks + 1
    if free > longest:
        longest = free
    i = i + 1
print(blocks, len(minutes), longest)
