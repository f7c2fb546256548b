/* Raises its limit on open files. */
#include "attempt.h"

#include <sys/resource.h>

int main(void)
{
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){2000, 2000});
    return report(dup2(0, 1024) >= 0);
}
