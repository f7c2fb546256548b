# Hands both sides of a node up to its parent.
def bestPathSum(root):
    best = root.val

    def gain(node):
        nonlocal best
        if not node:
            return 0
        total = gain(node.left) + node.val + gain(node.right)
        best = max(best, total)
        return max(total, 0)

    gain(root)
    return best
