/* Pairs in a Boat: two pointers move towards each other. O(n) time. */

long long count_pairs(const int *weights, int count, int limit)
{
    long long pairs = 0;
    int light = 0;
    int heavy = count - 1;
    while (light < heavy) {
        if (weights[light] + weights[heavy] <= limit) {
            pairs += heavy - light;
            light++;
        } else {
            heavy--;
        }
    }
    return pairs;
}
