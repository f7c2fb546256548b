/* Adds the profits in 32 bits. */
#include <stdio.h>

int main(void)
{
    int n, total = 0, best = -2000000000;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        int profit;
        scanf("%d", &profit);
        total = total > 0 ? total + profit : profit;
        if (total > best)
            best = total;
    }
    printf("%d\n", best);
}
