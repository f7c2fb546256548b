/* Numbers in rising order, of which an unbalanced search tree makes one long path. */
#include <stdio.h>

enum { NUMBERS = 100000 };

int main(void)
{
    printf("%d\n", 2 * NUMBERS);
    for (int number = 1; number <= NUMBERS; number++)
        printf("add %d\nmedian\n", number);
    return 0;
}
