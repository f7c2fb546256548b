# Homework 3 question 1
marks = []
while True:
    m = int(input("Enter a mark or -1 to finish"))
    if m == -1:
        break
    marks.append(m)

print()
if len(marks) == 0:
    print("No marks")
else:
    print("Average:", format(sum(marks)/len(marks), ".2f"))

input("\n\nPress the enter key to exit.")
