/* A small file that is only mapped stays small when another takes its name. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

int main(void)
{
    int old = open("old", O_RDWR | O_CREAT, 0600);
    int new = open("new", O_RDWR | O_CREAT, 0600);
    if (write(old, "ok", 2) != 2 || write(new, "no", 2) != 2) {
        return 1;
    }
    const char *text = mmap(NULL, 2, PROT_READ, MAP_SHARED, old, 0);
    close(old);
    rename("new", "old");
    usleep(50 * 1000); /* for the box to measure */
    puts(text);
}
