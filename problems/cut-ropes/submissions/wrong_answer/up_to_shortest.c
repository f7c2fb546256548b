/* Takes it that every rope must give a piece. */
int cutRopes(int *ropes, int n, int pieces)
{
    int low = 0, high = ropes[0];
    for (int i = 0; i < n; i++)
        high = ropes[i] < high ? ropes[i] : high;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        long long made = 0;
        for (int i = 0; i < n; i++)
            made += ropes[i] / middle;
        if (made >= pieces)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
