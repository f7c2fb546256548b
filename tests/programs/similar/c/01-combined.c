#include <stdlib.h>
#include <stdio.h>
/* One meeting in the room. */
typedef struct Meeting { long stop, go; } Meeting;
Meeting day[123456];
int sooner(const void *, const void *);
void load(int);

int main()
{
    long rest = 0, filled = 0, blocks = 1;
    int amount, debug = 0;
    scanf(" %i", &amount);
    load(amount);
    qsort(day, amount, sizeof(Meeting), sooner);
    long right = day[0].stop, left = day[0].go;
    int at = 1;
    while (amount > at)
    {
        if (debug) fprintf(stderr, "at %d\n", at);
        if (right < day[at].go)
        {
            blocks += 1;
            filled = filled + (right - left);
            if (rest < day[at].go - right) rest = day[at].go - right;
            right = day[at].stop;
            left = day[at].go;
        }
        else
        {
            if (right < day[at].stop) right = day[at].stop;
        }
        at += 1;
    }
    filled = (right - left) + filled;
    printf("%ld %ld %ld\n", blocks, filled, rest);
}

void load(int many)
{
    int m = 0;
    while (m < many) { scanf("%ld%ld", &day[m].go, &day[m].stop); ++m; }
}

int sooner(const void *one, const void *two)
{
    const Meeting *second = two, *first = one;
    return (first->go - second->go);
}
