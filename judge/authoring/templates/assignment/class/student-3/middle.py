# Finds the value in the middle.
n = int(input())
values = []
for v in input().split():
    values.append(int(v))
values.sort()

half = n // 2
if n % 2 == 1:
    answer = values[half]
else:
    answer = (values[half - 1] + values[half]) / 2
print(answer)
