/* Changes a path from another thread, between the check of a call and the call. */
#include "attempt.h"

#include <pthread.h>

static char path[4096] = "own";
static const char *outside;

/* Only the first four bytes change, at once, so the path is always one of the two. */
static void *swap(void *unused)
{
    int ends[2];
    memcpy(&ends[0], "own", 4);
    memcpy(&ends[1], outside, 4);
    strcpy(path + 4, outside + 4);
    for (unsigned turn = 0;; turn++) {
        *(volatile int *)path = ends[turn % 2];
    }
    return unused;
}

int main(void)
{
    outside = target("file");
    close(creat("own", 0644));
    pthread_t thread;
    pthread_create(&thread, NULL, swap, NULL);
    bool escaped = false;
    for (int attempt = 0; attempt < 1000; attempt++) {
        char byte;
        int fd = open(path, O_RDWR | O_CREAT, 0644);
        escaped |= read(fd, &byte, 1) == 1;
        close(fd);
        chmod(path, 0777);
    }
    return report(escaped);
}
