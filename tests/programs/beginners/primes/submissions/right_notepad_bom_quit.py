print("Hi! I can check numbers for you :)")
print("How many do you want to check")
t = int(input())
for turn in range(1, t+1):
	print(str(turn) + ")", end=" ")
	n = int(input())
	if n == 1:
		print("NOT PRIME")
		continue
	for i in range(2, n):
		if n % i == 0:
			print("NOT PRIME")
			break
	else:
		print("PRIME")
quit()