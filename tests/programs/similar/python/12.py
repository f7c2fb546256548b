n = int(input())
intervals = []
for _ in range(n):
    intervals.append(list(map(int, input().split())))
intervals.sort(key=lambda x: x[0])

result = [intervals[0]]
gaps = [0]
for current in intervals[1:]:
    last = result[-1]
    if current[0] <= last[1]:
        last[1] = max(last[1], current[1])
    else:
        gaps.append(current[0] - last[1])
        result.append(current)

length = 0
for r in result:
    length += r[1] - r[0]
print(len(result), length, max(gaps))
