/* For each peak, looks at all the earlier ones. */
int longestIncreasing(int *heights, int n)
{
    static int ending_at[200000];
    int best = 0;
    for (int i = 0; i < n; i++) {
        ending_at[i] = 1;
        for (int j = 0; j < i; j++) {
            if (heights[j] < heights[i] && ending_at[j] >= ending_at[i])
                ending_at[i] = ending_at[j] + 1;
        }
        best = ending_at[i] > best ? ending_at[i] : best;
    }
    return best;
}
