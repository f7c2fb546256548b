/* Divides the distance by the step, wherever the walk begins. */
#include <stdio.h>

int main(void)
{
    long long a, b, k;
    scanf("%lld %lld %lld", &a, &b, &k);
    printf("%lld\n", (b - a + 1) / k);
}
