import string

n = int(input("lines?"))
longest = ""
for i in range(0, n):
    line = input("line " + str(i) + "?").strip().lower()
    if len(line) > len(longest):
        longest = line
print("Longest: " + longest)
print("Length: " + str(len(longest)))
