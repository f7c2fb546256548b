# Takes a cell for a new island unless there is land above it or to its left.
def countIslands(chart):
    return sum(cell and not (r and chart[r - 1][c]) and not (c and row[c - 1])
               for r, row in enumerate(chart) for c, cell in enumerate(row))
