def main():
    print("Welcome to my table program!")
    print("")
    first, last = input("What are your two numbers?").split()
    print("{:>5}{:>10}{:>14}".format("n", "square", "cube"))
    for n in range(int(first), int(last)):
        print("{:5d}{:10d}{:14d}".format(n, n ** 2, n ** 3))
    input()

main()