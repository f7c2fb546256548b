"""Walks every path from every node."""

from __future__ import annotations


class TreeNode:
    def __init__(self, val: int) -> None:
        self.val = val
        self.left: TreeNode | None = None
        self.right: TreeNode | None = None


def best_path_sum(root: TreeNode) -> int:
    nodes = [root]
    neighbours: dict[TreeNode, list[TreeNode]] = {root: []}
    for node in nodes:
        for child in node.left, node.right:
            if child:
                nodes.append(child)
                neighbours[node].append(child)
                neighbours[child] = [node]
    best = root.val
    for start in nodes:
        paths = [(start, start, start.val)]
        for at, before, total in paths:
            paths.extend((to, at, total + to.val) for to in neighbours[at] if to is not before)
            best = max(best, total)
    return best
