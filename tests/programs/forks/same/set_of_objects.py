import collections

class Node:
    def __init__(self, number):
        self.number = number

print([node.number for node in {Node(number) for number in range(300)}], input())
