/*
 * The supervisor loads the system-call filter once, on itself, and every program inherits it.
 * The few calls that only the supervisor may make carry a random 64-bit key in their unused sixth
 * argument, and the filter lets them pass only with it. A program cannot learn the key: execve
 * clears the registers and replaces the memory, a filter cannot be read back without privilege,
 * and the supervisor is not dumpable.
 *
 * Any call that the filter holds back needs the key, such as one that takes a path or makes a pipe.
 * Without it, the supervisor would wait for itself.
 */
#pragma once

#include <sys/stat.h>
#include <sys/syscall.h>

enum {
    TRUSTED_ARGUMENT = 5,
    TRUSTED_CLONE_ARGUMENT = 4, /* libc's clone passes no sixth */
};

/* Set once, before the filter is built. It stays 0 in the judge, which has no filter. */
extern unsigned long trusted_key;

/* As syscall(2), with the key. */
long trusted_call(long number, long first, long second, long third, long fourth);
long trusted_call5(long number, long first, long second, long third, long fourth, long fifth);

/* As openat, always with O_CLOEXEC, and as fstatat. */
int trusted_open(int folder, const char *path, int flags, mode_t mode);
int trusted_stat(int folder, const char *path, struct stat *status, int flags);
