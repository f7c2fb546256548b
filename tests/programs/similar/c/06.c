#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int begin;
    int finish;
} Slot;

int max(int a, int b) {
    return a > b ? a : b;
}

int compareSlots(const void *a, const void *b) {
    Slot *first = (Slot *)a;
    Slot *second = (Slot *)b;
    if (first->begin != second->begin) {
        return first->begin - second->begin;
    }
    return first->finish - second->finish;
}

int main() {
    int n;
    scanf("%d", &n);
    Slot slots[n];
    for (int i = 0; i < n; i++) {
        scanf("%d %d", &slots[i].begin, &slots[i].finish);
    }
    qsort(slots, n, sizeof(Slot), compareSlots);

    int count = 0, busyTime = 0, longestGap = 0;
    Slot current = slots[0];
    for (int i = 1; i < n; i++) {
        if (slots[i].begin <= current.finish) {
            current.finish = max(current.finish, slots[i].finish);
        } else {
            count++;
            busyTime += current.finish - current.begin;
            longestGap = max(longestGap, slots[i].begin - current.finish);
            current = slots[i];
        }
    }
    count++;
    busyTime += current.finish - current.begin;
    printf("%d %d %d\n", count, busyTime, longestGap);
    return 0;
}
