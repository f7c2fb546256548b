#pyramid program
#tested with 5 and it works

rows = int(input("Please enter the no. of rows.. "))
spaces = 4
stars = 1
for r in range(rows):
    print(" " * spaces, "*" * stars, sep="")
    spaces -= 1
    stars += 2



