/* Best Run of Days: keep the best total of a run that ends on each day. O(n) time. */

long long max_subarray(const int *profits, int count)
{
    long long ending_here = profits[0];
    long long best = ending_here;
    for (int i = 1; i < count; i++) {
        ending_here = profits[i] + (ending_here > 0 ? ending_here : 0);
        if (ending_here > best)
            best = ending_here;
    }
    return best;
}
