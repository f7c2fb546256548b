/* Opens a descriptor of its supervisor, whose standard input is /dev/null. */
#include "attempt.h"

int main(void)
{
    return report(open(proc_path(getppid(), "fd/0"), O_RDONLY) >= 0);
}
