#include <stdio.h>
#include <stdlib.h>

struct booking {
    int start;
    int end;
};

struct booking list[100000];

int by_start(const void *a, const void *b)
{
    const struct booking *x = a;
    const struct booking *y = b;
    return x->start - y->start;
}

void read_all(int n)
{
    for (int i = 0; i < n; i++) {
        scanf("%d %d", &list[i].start, &list[i].end);
    }
}

int main(void)
{
    int n;
    scanf("%d", &n);
    read_all(n);
    qsort(list, n, sizeof(struct booking), by_start);
    int periods = 1;
    int total = 0;
    int gap = 0;
    int from = list[0].start;
    int to = list[0].end;
    for (int i = 1; i < n; i++) {
        if (list[i].start > to) {
            if (list[i].start - to > gap) {
                gap = list[i].start - to;
            }
            total += to - from;
            periods++;
            from = list[i].start;
            to = list[i].end;
        } else if (list[i].end > to) {
            to = list[i].end;
        }
    }
    total += to - from;
    printf("%d %d %d\n", periods, total, gap);
    return 0;
}
