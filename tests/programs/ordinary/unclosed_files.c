/* Forgets to close the file that it opens in a loop. */
#include <stdio.h>

int main(void)
{
    for (int line = 0; line < 1000; line++) {
        if (!fopen("log", "a")) {
            return 1;
        }
    }
    puts("ok");
}
