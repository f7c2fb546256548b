count = int(input())
numbers = []
for word in input().split():
    numbers.append(int(word))
numbers.sort()
middle = count // 2
if count % 2 == 1:
    result = numbers[middle]
else:
    result = (numbers[middle - 1] + numbers[middle]) / 2
print(result)
