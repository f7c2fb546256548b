#include <stdio.h>
#include <stdlib.h>

struct meeting {
    int min;
    int max;
};

struct meeting all[100000];

int earlier(const void *a, const void *b)
{
    const struct meeting *x = a;
    const struct meeting *y = b;
    return x->min - y->min;
}

void input(int size)
{
    for (int row = 0; row < size; row++) {
        scanf("%d %d", &all[row].min, &all[row].max);
    }
}

int main(void)
{
    int size;
    scanf("%d", &size);
    input(size);
    qsort(all, size, sizeof(struct meeting), earlier);
    int count = 1;
    int sum = 0;
    int pause = 0;
    int l = all[0].min;
    int r = all[0].max;
    for (int k = 1; k < size; k++) {
        if (all[k].min > r) {
            if (all[k].min - r > pause) {
                pause = all[k].min - r;
            }
            sum += r - l;
            count++;
            l = all[k].min;
            r = all[k].max;
        } else if (all[k].max > r) {
            r = all[k].max;
        }
    }
    sum += r - l;
    printf("%d %d %d\n", count, sum, pause);
    return 0;
}
