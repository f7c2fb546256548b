# Leaves trees with the same x in the order of the input.
def hullArea(trees):
    trees.sort(key=lambda tree: tree[0])
    area = 0
    for order in trees, trees[::-1]:
        side = []
        for x, y in order:
            while len(side) > 1 and ((side[-1][0] - side[-2][0]) * (y - side[-2][1])
                                     <= (side[-1][1] - side[-2][1]) * (x - side[-2][0])):
                side.pop()
            side.append((x, y))
        area += sum(ax * by - ay * bx for (ax, ay), (bx, by) in zip(side, side[1:]))
    return area
