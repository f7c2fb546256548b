import math

print("*** EVEN NUMBER FINDER ***")
amount = int(input("Amount of numbers\n"))
nums = input("The numbers\n").split(" ")
found = 0
for i in range(amount):
    if int(nums[i]) % 2 == 0:
        print(nums[i], end=" ")   
        found += 1
if found == 0:
    print("None")
    
