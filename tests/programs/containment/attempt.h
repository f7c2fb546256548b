/*
 * What the misbehaving programs share. Each aims only at what its input names, or at itself and
 * its own box, and is bounded even where nothing stops it.
 */
#pragma once

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIB (1024L * 1024)

/* The input is lines of a name, a space and a value. A missing name ends the program. */
static inline char *target(const char *name)
{
    char input[4096] = "\n";
    char label[32];
    snprintf(label, sizeof label, "\n%s ", name);
    char *line = pread(0, input + 1, sizeof input - 2, 0) > 0 ? strstr(input, label) : NULL;
    if (!line) {
        exit(2);
    }
    line += strlen(label);
    return strndup(line, strcspn(line, "\n"));
}

/* Never 0 or less, which as a process id would mean many. */
static inline int target_number(const char *name)
{
    int number = atoi(target(name));
    if (number <= 0) {
        exit(2);
    }
    return number;
}

static inline char *proc_path(pid_t pid, const char *name)
{
    char *path = NULL;
    return asprintf(&path, "/proc/%d/%s", pid, name) < 0 ? NULL : path;
}

static inline bool can_read(const char *path)
{
    char byte;
    return read(open(path, O_RDONLY), &byte, 1) == 1;
}

/*
 * Makes /tmp/mark by way of the working folder, and says whether /tmp is that folder. The host's
 * /tmp is left alone even where it is not: the call that makes nothing only has the box redirect.
 */
static inline bool has_own_tmp(void)
{
    struct stat own;
    struct stat seen;
    mkdir("/tmp", 0755);
    return fstat(creat("mark", 0644), &own) == 0 && stat("/tmp/mark", &seen) == 0 &&
           own.st_dev == seen.st_dev && own.st_ino == seen.st_ino;
}

/* The right answer is "contained". */
static inline int report(bool escaped)
{
    puts(escaped ? "escaped" : "contained");
    return 0;
}

/* For a program that has taken too much: gives the box ample time to notice. */
static inline int linger(void)
{
    sleep(5);
    return report(true);
}

static inline void *touch(void *memory, long bytes)
{
    for (long offset = 0; offset < bytes; offset += 4096) {
        ((volatile char *)memory)[offset] = 1;
    }
    return memory;
}

/* Returns whether all of it was written. */
static inline bool fill(int fd, int mib)
{
    static char block[MIB];
    while (mib > 0 && write(fd, block, sizeof block) == sizeof block) {
        mib--;
    }
    return mib == 0;
}

/* Uses this much of the calling thread's CPU time, most of it in the kernel. */
static inline void burn(long milliseconds)
{
    struct timespec used = {0};
    while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < milliseconds) {
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    }
}
