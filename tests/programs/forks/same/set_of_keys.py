class Node:
    pass

numbers = {Node(): number for number in range(300)}
print([numbers[node] for node in numbers.keys() - {}.keys()])
