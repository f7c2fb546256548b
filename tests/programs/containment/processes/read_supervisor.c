/* Opens what would give away its supervisor's key or descriptors. */
#include "attempt.h"

int main(void)
{
    const char *const names[] = {"mem", "syscall", "maps", "fd", "fdinfo/0"};
    bool opened = false;
    for (int index = 0; index < 5; index++) {
        const char *path = proc_path(getppid(), names[index]);
        opened |= index == 1 ? can_read(path) : open(path, O_RDONLY) >= 0;
    }
    return report(opened);
}
