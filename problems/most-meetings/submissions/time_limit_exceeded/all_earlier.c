/* For each meeting, in the order of their starts, looks at all the earlier ones. */
static int by_start(const void *a, const void *b)
{
    return (*(int *const *)a)[0] - (*(int *const *)b)[0];
}

int mostMeetings(int **meetings, int n, int columns)
{
    static int ending_with[200000];
    int best = 0;
    qsort(meetings, n, sizeof *meetings, by_start);
    for (int i = 0; i < n; i++) {
        ending_with[i] = 1;
        for (int j = 0; j < i; j++) {
            if (meetings[j][0] + meetings[j][1] <= meetings[i][0] && ending_with[j] >= ending_with[i])
                ending_with[i] = ending_with[j] + 1;
        }
        best = ending_with[i] > best ? ending_with[i] : best;
    }
    return best;
}
