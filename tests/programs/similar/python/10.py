n = int(input())
times = []
for i in range(n):
    a, b = map(int, input().split())
    times.append((a, b))
times.sort()
count = 1
total = 0
gap = 0
low = times[0][0]
high = times[0][1]
for a, b in times:
    if a > high:
        count += 1
        total += high - low
        if a - high > gap:
            gap = a - high
        low = a
    if b > high:
        high = b
total += high - low
print(count, total, gap)
