"""Room bookings."""


def widest(blocks: list) -> int:
    answer = 0
    k = 1
    while len(blocks) > k:
        answer = max(answer,
                     blocks[k][0] - blocks[k - 1][1])
        k += 1
    return answer


def squash(rows):
    out = []
    seen = 0
    for lo, hi in sorted(rows):  # earliest first
        seen += 1
        if out and out[-1][1] >= lo: out[-1][1] = max(out[-1][1], hi)
        else: out.append([lo, hi])
    return out


size = int(input(''))
data = [
    tuple(map(int, input().split()))
    for line in range(size)
]
done = squash(data)
minutes = sum(b - a for a, b in done)
print(len(done), minutes, widest(done))
