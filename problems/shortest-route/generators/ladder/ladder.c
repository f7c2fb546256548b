/* A long grid, with short roads across it, in which a town's route improves again and again. */
#include "random.h"

#include <stdio.h>

enum { WIDTH = 5, LENGTH = 20000, TOWNS = WIDTH * LENGTH, LONGEST_ROAD = 1000000000 };
enum { ROADS = (TOWNS - LENGTH) + (TOWNS - WIDTH) };

/* It has no factor in common with TOWNS, so its multiples visit each town once. */
enum { STRIDE = 38197 };

int main(void)
{
    struct random random = {1};
    printf("%d\n%d\n", TOWNS, ROADS);
    for (int step = 0, place = 0; step < TOWNS; step++, place = (place + STRIDE) % TOWNS) {
        int town = place + 1;
        if (town % WIDTH != 0)
            printf("%d %d 1\n", town, town + 1);
        if (town + WIDTH <= TOWNS)
            printf("%d %d %d\n", town, town + WIDTH, random_between(&random, 1, LONGEST_ROAD));
    }
    return 0;
}
