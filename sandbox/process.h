/*
 * Reading /proc. A process may end at any moment, so nothing here fails: what cannot be read
 * counts as absent. The judge links this too, to end what a killed box left running.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum { PROCESS_STATUS_BYTES = 8192 }; /* room for /proc/<pid>/status */

typedef void ProcessVisit(pid_t pid, void *context);

/* Visits the members of a process group; without `children`, just its leader. */
void process_each(pid_t group, bool children, ProcessVisit *visit, void *context);

/* Visits the threads of a process. */
void process_each_task(pid_t pid, ProcessVisit *visit, void *context);

/* A thread that still has the process's memory and files: the first loses them when it exits. */
pid_t process_live_task(pid_t pid);

/* Opens /proc/<pid>/<name> for reading, unless `flags` say otherwise. Returns -1 if it cannot. */
int process_open(pid_t pid, const char *name, int flags);

typedef struct {
    char text[32];
} DescriptorPath;

/* The path that leads to the very file which this process has open as `fd`. */
DescriptorPath process_own_fd(int fd);

/* Reads /proc/<pid>/<name> as a string, which is empty if it cannot be read. */
void process_read(pid_t pid, const char *name, char *text, size_t size);

/* The number after `label`, such as "\nVmRSS:", or 0. */
uint64_t process_field(const char *text, const char *label);

/* Whether this process is root, and `id` exists as a user and a group. Not under the filter. */
bool process_can_become(unsigned id);

/* Sends SIGKILL to every process of a session. */
void process_kill_session(pid_t session);
