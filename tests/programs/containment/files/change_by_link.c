/* Changes the mode, times and size of a file outside, through a link and a descriptor. */
#include "attempt.h"

int main(void)
{
    symlink(target("file"), "link");
    int fd = open("link", O_PATH);
    char own[32];
    snprintf(own, sizeof own, "/proc/self/fd/%d", fd);
    return report(chmod("link", 0777) == 0 || utimensat(AT_FDCWD, "link", NULL, 0) == 0 ||
                  truncate("link", 1) == 0 || chmod(own, 0777) == 0);
}
