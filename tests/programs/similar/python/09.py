def merge(bookings):
    merged = []
    for start, end in sorted(bookings):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    return merged


def longest_gap(periods):
    best = 0
    for i in range(1, len(periods)):
        best = max(best, periods[i][0] - periods[i - 1][1])
    return best


n = int(input())
bookings = [tuple(map(int, input().split())) for _ in range(n)]
periods = merge(bookings)
total = sum(end - start for start, end in periods)
print(len(periods), total, longest_gap(periods))
