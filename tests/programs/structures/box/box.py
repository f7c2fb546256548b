class Box:
    def __init__(self, label, start):
        self.name = label
        self.total = start

    def text(self, value):
        return value

    letter = text
    words = text
    grid = text
    chain = text
    tree = text

    def add(self, amount):
        self.total += amount
        return self

    def get_total(self):
        return self.total

    def label(self):
        return self.name + "\n\t"

    def stairs(self):
        return [[], [1], [1, 2]]

    def knot(self):
        root = TreeNode(1)
        root.left = root
        return root
