a, b = map(int, input("Enter range [A B]: ").split())
for n in range(a, b+1):
    print(f"{'n':>5}{'square':>10}{'cube':>14}")
    print(f"{n:>5}{n*n:>10}{n*n*n:>14}")
