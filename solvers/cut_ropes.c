/* Cut the Ropes: a binary search for the last length that gives enough pieces. O(n log) time. */

enum { LONGEST_ROPE = 1000000000 };

int cut_ropes(const int *ropes, int count, int pieces)
{
    int works = 0;
    int fails = LONGEST_ROPE + 1;
    while (fails - works > 1) {
        int length = works + (fails - works) / 2;
        long long made = 0;
        for (int i = 0; i < count; i++)
            made += ropes[i] / length;
        if (made >= pieces)
            works = length;
        else
            fails = length;
    }
    return works;
}
