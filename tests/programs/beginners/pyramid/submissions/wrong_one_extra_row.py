h=int(input("Height:"))
i=0
while i<=h:
    print(" "*(h-i)+"*"*(2*i+1))
    i=i+1
