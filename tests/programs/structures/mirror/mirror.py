class TreeNode:
    def __init__(self, x):
        self.val = x
        self.left = self.right = None

    def swap(self):
        self.left, self.right = self.right, self.left


def mirror(unused, root):
    if root:
        root.swap()
        mirror(unused, root.left)
        mirror(unused, root.right)
