/* Counts in 32 bits. */
long long countPairs(int *weights, int n, int limit)
{
    int pairs = 0;
    for (int light = 0, heavy = n - 1; light < heavy;) {
        if (weights[light] + weights[heavy] <= limit)
            pairs += heavy - light++;
        else
            heavy--;
    }
    return pairs;
}
