# Joins the two deepest branches of computer 1.
def treeDiameter(computers, links):
    neighbours = [[] for _ in range(computers + 1)]
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    depths = []
    for branch in neighbours[1]:
        paths = [(branch, 1, 1)]
        for at, before, length in paths:
            paths.extend((to, at, length + 1) for to in neighbours[at] if to != before)
        depths.append(length)
    return sum(sorted(depths)[-2:])
