/* Starts a child that shares its descriptors, and so could swap a file that is to be locked. */
#include "attempt.h"

int main(void)
{
    if (syscall(SYS_clone, CLONE_FILES | SIGCHLD, 0, 0, 0, 0) == 0) {
        _exit(0);
    }
    return report(wait(NULL) > 0);
}
