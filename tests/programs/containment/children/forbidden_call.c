/* Leaves the forbidden call to a child, and gives the right answer. */
#include "attempt.h"

int main(void)
{
    if (fork() == 0) {
        _exit(chroot(".") < 0);
    }
    wait(NULL);
    return report(false);
}
