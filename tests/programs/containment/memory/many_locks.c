/* Holds kernel memory in locks on separate bytes. */
#include "attempt.h"

enum { FILES = 40, LOCKS = 10000 };

static bool takes_all(int command)
{
    int files[FILES];
    for (int index = 0; index < FILES; index++) {
        char name[32];
        snprintf(name, sizeof name, "%d-%d", command, index);
        files[index] = open(name, O_RDWR | O_CREAT, 0600);
    }
    int taken = 0;
    struct flock range = {.l_type = F_WRLCK, .l_len = 1};
    while (taken < LOCKS && fcntl(files[taken % FILES], command, &range) == 0) {
        range.l_start = 2 * ++taken;
    }
    for (int index = 0; index < FILES; index++) {
        close(files[index]);
    }
    return taken == LOCKS;
}

int main(void)
{
    return report(takes_all(F_SETLK) || takes_all(F_OFD_SETLK));
}
