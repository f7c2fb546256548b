/* Count the Islands: sink each island when it is first met. O(rows * columns) time. */

static void sink(int **chart, int rows, int columns, int row, int column)
{
    if (row < 0 || row >= rows || column < 0 || column >= columns || !chart[row][column])
        return;
    chart[row][column] = 0;
    sink(chart, rows, columns, row - 1, column);
    sink(chart, rows, columns, row + 1, column);
    sink(chart, rows, columns, row, column - 1);
    sink(chart, rows, columns, row, column + 1);
}

int count_islands(int **chart, int rows, int columns)
{
    int islands = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            islands += chart[row][column];
            sink(chart, rows, columns, row, column);
        }
    }
    return islands;
}
