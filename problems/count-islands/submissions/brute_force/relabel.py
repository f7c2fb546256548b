"""Gives each cell of land a label, and relabels the whole chart wherever two labels meet."""


def count_islands(chart: list[list[int]]) -> int:
    labels = {(row, column): (row, column) for row, cells in enumerate(chart)
              for column, cell in enumerate(cells) if cell}
    for row, column in list(labels):
        for neighbour in (row + 1, column), (row, column + 1):
            if neighbour in labels:
                old, new = labels[neighbour], labels[row, column]
                labels = {cell: new if label == old else label for cell, label in labels.items()}
    return len(set(labels.values()))
