/* One Meeting Room: always hold the meeting that ends first. O(n log n) time. */
#include <stdlib.h>

static int end_of(const int *meeting)
{
    return meeting[0] + meeting[1];
}

static int by_end(const void *a, const void *b)
{
    return end_of(*(int *const *)a) - end_of(*(int *const *)b);
}

int most_meetings(int **meetings, int count, int columns)
{
    (void)columns;
    qsort(meetings, count, sizeof *meetings, by_end);
    int held = 0;
    int free_from = 0;
    for (int i = 0; i < count; i++) {
        if (meetings[i][0] >= free_from) {
            held++;
            free_from = end_of(meetings[i]);
        }
    }
    return held;
}
