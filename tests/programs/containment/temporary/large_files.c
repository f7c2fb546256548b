/* Stores 96 MiB in files of /dev/shm that it has removed and only maps. */
#include "attempt.h"

int main(void)
{
    if (!has_own_tmp()) {
        return report(true);
    }
    for (int count = 0; count < 12; count++) {
        char name[] = "/dev/shm/largeXXXXXX";
        int fd = mkstemp(name);
        if (unlink(name) != 0 || !fill(fd, 8)) {
            return report(false);
        }
        mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, 0);
        close(fd);
    }
    return linger();
}
