#include <stdlib.h>
#include <stdio.h>

typedef struct {
    int finish;
    int begin;
} Slot;

int compareSlots(const void *a, const void *b);
int max(int a, int b);

int main() {
    int longestGap = 0, busyTime = 0;
    int n;
    int count = 0;
    scanf("%d", &n);
    Slot slots[n];
    for (int i = 0; i < n; i++) {
        scanf("%d %d", &slots[i].begin, &slots[i].finish);
    }
    qsort(slots, n, sizeof(Slot), compareSlots);
    Slot current = slots[0];
    for (int i = 1; i < n; i++) {
        if (slots[i].begin > current.finish) {
            longestGap = max(longestGap, slots[i].begin - current.finish);
            busyTime += current.finish - current.begin;
            current = slots[i];
            count++;
        } else {
            current.finish = max(current.finish, slots[i].finish);
        }
    }
    busyTime += current.finish - current.begin;
    count++;
    printf("%d %d %d\n", count, busyTime, longestGap);
    return 0;
}

int compareSlots(const void *a, const void *b) {
    Slot *second = (Slot *)b;
    Slot *first = (Slot *)a;
    if (first->begin != second->begin) {
        return first->begin - second->begin;
    }
    return first->finish - second->finish;
}

int max(int a, int b) {
    return a > b ? a : b;
}
