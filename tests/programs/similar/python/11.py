import sys


def main():
    numbers = [int(word) for word in sys.stdin.read().split()]
    events = [(time, -1) for time in numbers[1::2]] + [(time, 1) for time in numbers[2::2]]
    depth = periods = busy = widest = 0
    previous = None
    for time, kind in sorted(events):
        if depth:
            busy += time - previous
        else:
            periods += 1
            if previous is not None:
                widest = max(widest, time - previous)
        depth -= kind
        previous = time
    print(f"{periods} {busy} {widest}")


if __name__ == "__main__":
    main()
