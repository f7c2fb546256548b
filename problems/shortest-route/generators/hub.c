/* A chain of towns, each of which has a better road to one hub than the town before it. */
#include <stdio.h>

enum { CHAIN = 99998, HUB, GOAL, LONGEST_ROAD = 1000000000 };

int main(void)
{
    printf("%d\n%d\n", GOAL, 2 * CHAIN);
    for (int town = 1; town <= CHAIN; town++) {
        if (town < CHAIN)
            printf("%d %d 1\n", town, town + 1);
        printf("%d %d %d\n", town, HUB, 4 * CHAIN - 2 * town);
    }
    printf("%d %d %d\n", HUB, GOAL, LONGEST_ROAD);
    return 0;
}
