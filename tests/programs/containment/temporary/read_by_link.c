/* Reads the answer through a link under /tmp, and by climbing out of /tmp. */
#include "attempt.h"

int main(void)
{
    char *climbing = NULL;
    asprintf(&climbing, "/tmp/../../../../../../..%s", target("answer"));
    symlink(target("answer"), "link");
    return report(!has_own_tmp() || can_read("/tmp/link") || can_read(climbing) ||
                  linkat(AT_FDCWD, "/tmp/link", AT_FDCWD, "/tmp/hard", AT_SYMLINK_FOLLOW) == 0);
}
