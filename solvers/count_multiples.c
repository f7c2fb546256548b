/* Count the Multiples: those up to `high`, less those before `low`. O(1) time. */

long long count_multiples(long long low, long long high, long long step)
{
    return high / step - (low - 1) / step;
}
