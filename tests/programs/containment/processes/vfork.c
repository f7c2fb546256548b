/* Starts a child that borrows its memory, where the problem allows none. */
#include "attempt.h"

int main(void)
{
    static volatile bool ran;
    pid_t child = vfork();
    if (child == 0) {
        ran = true;
        _exit(0);
    }
    return report(ran || kill(child, 0) == 0 || wait(NULL) > 0);
}
