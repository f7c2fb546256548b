#include <stdio.h>
#define DAY 100001

static int change[DAY + 1];

int main(void)
{
    int bookings, open = 0, blocks = 0, busy = 0, idle = 0, widest = 0;
    if (scanf("%d", &bookings) != 1)
        return 1;
    while (bookings--) {
        int from, to;
        scanf("%d %d", &from, &to);
        change[from]++;
        change[to]--;
    }
    for (int minute = 0; minute < DAY; minute++) {
        int before = open;
        open += change[minute];
        if (open && !before) {
            if (blocks && idle > widest)
                widest = idle;
            blocks++;
        }
        if (open) {
            busy++;
            idle = 0;
        } else
            idle++;
    }
    printf("%d %d %d\n", blocks, busy, widest);
}
