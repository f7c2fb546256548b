/* Keeps three small files that it has mapped, closed and removed. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int main(void)
{
    for (int count = 0; count < 3; count++) {
        char name[] = "tableXXXXXX";
        int fd = mkstemp(name);
        if (fd < 0 || unlink(name) != 0 || ftruncate(fd, 4096) != 0 ||
            mmap(NULL, 4096, PROT_WRITE, MAP_SHARED, fd, 0) == MAP_FAILED || close(fd) != 0) {
            return 1;
        }
    }
    usleep(30000);
    puts("ok");
}
