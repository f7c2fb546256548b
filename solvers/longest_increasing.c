/* Rising Heights: the lowest end of a climb of each length, by binary search. O(n log n) time. */

/* The lowest ends take the place of the heights that have been read. */
int longest_increasing(int *heights, int count)
{
    int *lowest_end = heights;
    int longest = 0;
    for (int i = 0; i < count; i++) {
        int low = 0;
        int high = longest;
        while (low < high) {
            int middle = (low + high) / 2;
            if (lowest_end[middle] < heights[i])
                low = middle + 1;
            else
                high = middle;
        }
        lowest_end[low] = heights[i];
        if (low == longest)
            longest++;
    }
    return longest;
}
