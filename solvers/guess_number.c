/* Guess the Number: guess the middle of the numbers that are still possible. */
#include <stdio.h>

int main(void)
{
    int least = 1;
    int most;
    if (scanf("%d", &most) != 1)
        return 1;
    for (;;) {
        int guess = least + (most - least) / 2;
        printf("%d\n", guess);
        fflush(stdout);
        char reply;
        if (scanf(" %c%*s", &reply) != 1 || reply == 'c')
            return 0;
        if (reply == 'h')
            least = guess + 1;
        else
            most = guess - 1;
    }
}
