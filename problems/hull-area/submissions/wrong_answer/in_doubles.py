# Adds up the area in floating point.
def hullArea(trees):
    trees.sort()
    area = 0.0
    for order in trees, trees[::-1]:
        side = []
        for x, y in order:
            while len(side) > 1 and ((side[-1][0] - side[-2][0]) * (y - side[-2][1])
                                     <= (side[-1][1] - side[-2][1]) * (x - side[-2][0])):
                side.pop()
            side.append((x, y))
        area += sum((ax * by - ay * bx) / 2 for (ax, ay), (bx, by) in zip(side, side[1:]))
    return round(2 * area)
