import sys


def solve():
    list = [int(w) for w in sys.stdin.read().split()]
    marks = [(t, -1) for t in list[1::2]] + [(t, 1) for t in list[2::2]]
    open = count = sum = gap = 0
    last = None
    for t, sign in sorted(marks):
        if open:
            sum += t - last
        else:
            count += 1
            if last is not None:
                gap = max(gap, t - last)
        open -= sign
        last = t
    print(f"{count} {sum} {gap}")


if __name__ == "__main__":
    solve()
