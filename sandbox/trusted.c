#include "trusted.h"

#include <fcntl.h>
#include <unistd.h>

unsigned long trusted_key;

long trusted_call(long number, long first, long second, long third, long fourth)
{
    return trusted_call5(number, first, second, third, fourth, 0);
}

long trusted_call5(long number, long first, long second, long third, long fourth, long fifth)
{
    return syscall(number, first, second, third, fourth, fifth, trusted_key);
}

int trusted_open(int folder, const char *path, int flags, mode_t mode)
{
    return (int)trusted_call(SYS_openat, folder, (long)path, flags | O_CLOEXEC, mode);
}

int trusted_stat(int folder, const char *path, struct stat *status, int flags)
{
    return (int)trusted_call(SYS_newfstatat, folder, (long)path, (long)status, flags);
}
