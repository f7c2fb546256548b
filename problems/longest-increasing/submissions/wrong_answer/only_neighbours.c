/* Finds the longest run of neighbouring peaks that rise. */
int longestIncreasing(int *heights, int n)
{
    int run = 1, best = 1;
    for (int i = 1; i < n; i++) {
        run = heights[i] > heights[i - 1] ? run + 1 : 1;
        best = run > best ? run : best;
    }
    return best;
}
