/* As many trees as fit on a parabola, so that each is a corner of the fence. */
#include <stdio.h>

enum { MOST_X = 31622, LEAST_Y = -500000000 };

int main(void)
{
    printf("%d 2\n", 2 * MOST_X + 1);
    for (int x = -MOST_X; x <= MOST_X; x++)
        printf("%d %d\n", x, LEAST_Y + x * x);
    return 0;
}
