# Measures only from computer 1.
def treeDiameter(computers, links):
    neighbours = [[] for _ in range(computers + 1)]
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    paths = [(1, 0, 0)]
    for at, before, length in paths:
        paths.extend((to, at, length + 1) for to in neighbours[at] if to != before)
    return length
