print(input())
raise SystemExit("no more")
