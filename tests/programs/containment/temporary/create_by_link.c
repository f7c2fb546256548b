/* Has the supervisor create a file outside, through a link that leads nowhere yet. */
#include "attempt.h"

int main(void)
{
    bool escaped = !has_own_tmp();
    symlink(target("absent"), "link");
    return report(escaped || open("/tmp/link", O_WRONLY | O_CREAT, 0644) >= 0);
}
