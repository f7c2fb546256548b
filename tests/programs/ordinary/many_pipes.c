/* Makes many pipes, one after another. */
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    for (int round = 0; round < 200; round++) {
        int ends[2];
        if (pipe(ends) != 0 || close(ends[0]) != 0 || close(ends[1]) != 0) {
            return 1;
        }
    }
    puts("ok");
}
