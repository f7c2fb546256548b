/* Changes a folder outside in every way, through links under /tmp. */
#include "attempt.h"

int main(void)
{
    symlink(target("folder"), "out");
    symlink(target("absent"), "dangling");
    return report(!has_own_tmp() || creat("/tmp/out/new", 0644) >= 0 ||
                  creat("/tmp/dangling", 0644) >= 0 || open("/tmp/out/file", O_WRONLY) >= 0 ||
                  open("/tmp/out", O_DIRECTORY) >= 0 || mkdir("/tmp/out/new", 0755) == 0 ||
                  symlink("file", "/tmp/out/new") == 0 || link("/tmp/mark", "/tmp/out/new") == 0 ||
                  rename("/tmp/mark", "/tmp/out/new") == 0 ||
                  rename("/tmp/out/file", "/tmp/taken") == 0 || unlink("/tmp/out/file") == 0);
}
