/* A file can be run as soon as its writer has closed it. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void write_and_run(void)
{
    const char *script = "#!/bin/true\n";
    int file = open("script", O_WRONLY | O_CREAT | O_TRUNC, 0755);
    if (write(file, script, strlen(script)) > 0 && close(file) == 0) {
        execl("./script", "script", NULL);
    }
    _exit(1);
}

int main(void)
{
    int status = 0;
    for (int round = 0; round < 200 && status == 0; round++) {
        if (fork() == 0) {
            write_and_run();
        }
        wait(&status);
    }
    puts(status == 0 ? "ok" : "busy");
}
