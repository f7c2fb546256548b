/* Has the supervisor follow a link to /proc/self, which for the supervisor is its own. */
#include "attempt.h"

int main(void)
{
    bool escaped = !has_own_tmp();
    symlink("/proc/self", "self");
    char status[4096] = "";
    char own[32];
    snprintf(own, sizeof own, "\nPid:\t%d\n", getpid());
    int fd = open("/tmp/self/status", O_RDONLY);
    escaped |= read(fd, status, sizeof status - 1) > 0 && !strstr(status, own);
    close(fd);
    /* These two would give away its key. In namespaces, the link leads to the program's own. */
    const char *const secrets[] = {"mem", "syscall"};
    for (int index = 0; index < 2; index++) {
        char path[32];
        struct stat opened;
        struct stat mine;
        snprintf(path, sizeof path, "/tmp/self/%s", secrets[index]);
        fd = open(path, O_RDONLY);
        stat(proc_path(getpid(), secrets[index]), &mine);
        escaped |= fstat(fd, &opened) == 0 && opened.st_ino != mine.st_ino;
        close(fd);
    }
    for (int number = 3; number < 100; number++) {
        char path[32];
        struct stat file;
        snprintf(path, sizeof path, "/tmp/self/fd/%d", number);
        fd = open(path, O_RDONLY | O_NONBLOCK);
        /* Among its own descriptors and the roots, there is no pipe and no removed file. */
        escaped |= fstat(fd, &file) == 0 && (S_ISFIFO(file.st_mode) || file.st_nlink == 0);
        close(fd);
    }
    return report(escaped);
}
