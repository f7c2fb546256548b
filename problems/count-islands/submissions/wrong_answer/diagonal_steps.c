/* Steps to all eight neighbours. */
static void sink(int **chart, int rows, int columns, int r, int c)
{
    if (r < 0 || r >= rows || c < 0 || c >= columns || !chart[r][c])
        return;
    chart[r][c] = 0;
    for (int down = -1; down <= 1; down++) {
        for (int right = -1; right <= 1; right++)
            sink(chart, rows, columns, r + down, c + right);
    }
}

int countIslands(int **chart, int rows, int columns)
{
    int islands = 0;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < columns; c++) {
            islands += chart[r][c];
            sink(chart, rows, columns, r, c);
        }
    }
    return islands;
}
