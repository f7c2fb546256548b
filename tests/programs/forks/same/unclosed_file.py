from typing import List

class Node:
    def children(self) -> None:
        pass

nodes: List[Node] = []
output = open(1, "w")
output.write("never flushed by the program " + input())
