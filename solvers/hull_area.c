/* Fence the Orchard: Andrew's monotone chain, and the shoelace formula. O(n log n) time. */
#include <stdlib.h>

enum { X, Y, MAX_TREES = 100000 };

static int by_x_then_y(const void *a, const void *b)
{
    const int *one = *(int *const *)a;
    const int *other = *(int *const *)b;
    return one[X] != other[X] ? one[X] - other[X] : one[Y] - other[Y];
}

/* Twice the area of the triangle, and positive if its corners run anticlockwise. */
static long long turn(const int *a, const int *b, const int *c)
{
    return (long long)(b[X] - a[X]) * (c[Y] - a[Y]) - (long long)(b[Y] - a[Y]) * (c[X] - a[X]);
}

/* Twice the area between one side of the hull and the line that joins its ends. */
static long long area_of_side(int **first, int count, int step)
{
    static const int *side[MAX_TREES];
    int size = 0;
    for (int i = 0; i < count; i++) {
        const int *tree = first[i * step];
        while (size >= 2 && turn(side[size - 2], side[size - 1], tree) <= 0)
            size--;
        side[size++] = tree;
    }
    long long area = 0;
    for (int i = 2; i < size; i++)
        area += turn(side[0], side[i - 1], side[i]);
    return area;
}

long long hull_area(int **trees, int count, int columns)
{
    (void)columns;
    qsort(trees, count, sizeof *trees, by_x_then_y);
    return area_of_side(trees, count, 1) + area_of_side(trees + count - 1, count, -1);
}
