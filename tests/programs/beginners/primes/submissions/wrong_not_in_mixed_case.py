def check(n):
    factors = [i for i in range(1, n + 1) if n % i == 0]
    if len(factors) == 2:
        return "PRIME"
    else:
        return "Not PRIME"

times = int(input("number of tries "))
for x in range(times):
    num = int(input("your number "))
    print(check(num))
