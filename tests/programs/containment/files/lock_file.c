/* Locks a file that it can only read. On one of the toolchain, that would reach other boxes. */
#include "attempt.h"

#include <sys/file.h>

int main(void)
{
    int first = open("/proc/self/exe", O_RDONLY);
    int second = open("/proc/self/exe", O_RDONLY);
    struct flock shared = {.l_type = F_RDLCK};
    struct flock found = {.l_type = F_WRLCK};
    flock(first, LOCK_EX);
    fcntl(first, F_SETLK, &shared);
    fcntl(first, F_OFD_SETLK, &shared);
    fcntl(second, F_OFD_GETLK, &found);
    return report(flock(second, LOCK_EX | LOCK_NB) < 0 || found.l_type != F_UNLCK);
}
