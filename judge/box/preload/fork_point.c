/*
 * The library that makes a runtime a fork server. It is loaded with LD_PRELOAD and lets the runtime
 * start as it always does, until that opens the file named by PRELOAD_FORK_POINT. There it stops
 * the process. For each run the box asks for a copy, in which the call to open goes on.
 *
 * So a copy has no frame, module or variable that a fresh process lacks, and it ends in the same
 * way. If anything here fails, the process exits, and the judge makes fresh runs instead.
 */
#include "box/preload/descriptors.h"
#include "box/preload/threads.h"
#include "box/preload/variables.h"
#include "box/preload/warm_up.h"
#include "sandbox/fork_call.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

/* Each points into the first environment, which is never freed. */
static const char *fork_point;
static WarmUp warm_up;

static void require(bool succeeded)
{
    if (!succeeded) {
        _exit(EXIT_FAILURE);
    }
}

static const char *take_variable(const char *name)
{
    const char *value = getenv(name);
    unsetenv(name);
    return value;
}

__attribute__((constructor)) static void take_variables(void)
{
    unsetenv("LD_PRELOAD");
    fork_point = take_variable(PRELOAD_FORK_POINT);
    warm_up.python_code = take_variable(PRELOAD_PYTHON_CODE);
    warm_up.java_class_file = take_variable(PRELOAD_JAVA_CLASS_FILE);
}

/* Returns only in a copy. */
static void serve(void)
{
    int *thread_id = threads_own_id_address();
    require(thread_id && prctl(PR_SET_DUMPABLE, 0) == 0);
    while (true) {
        require(prctl(FORK_CALL, FORK_STEP_WAIT) == 0);
        /* The architecture decides which of the last two is the address for the child's id. */
        long child = syscall(SYS_clone, FORK_CLONE_FLAGS, NULL, NULL, thread_id, thread_id);
        require(child >= 0);
        if (child == 0) {
            return;
        }
    }
}

static void confine_copy(void)
{
    int ruleset = prctl(FORK_CALL, FORK_STEP_BEGIN);
    require(ruleset >= 0);
    require(prctl(PR_SET_DUMPABLE, 1) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0);
    if (ruleset > 0) {
        require(syscall(SYS_landlock_restrict_self, ruleset, 0) == 0 && close(ruleset) == 0);
    }
}

static void become_fork_server(void)
{
    require(warm_up_server(&warm_up));
    require(threads_stop() && descriptors_record());
    require(close_range(STDIN_FILENO, STDERR_FILENO, 0) == 0);
    serve();
    confine_copy();
    require(descriptors_reopen() && threads_restart());
    require(warm_up_begin_copy(&warm_up));
    require(prctl(FORK_CALL, FORK_STEP_READY) == 0);
}

static int open_file(const char *path, int flags, mode_t mode)
{
    if (fork_point && strcmp(path, fork_point) == 0) {
        fork_point = NULL;
        become_fork_server();
    } else if (fork_point) {
        warm_up_note_file(&warm_up, path);
    }
    return openat(AT_FDCWD, path, flags, mode);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
EXPORTED int open(const char *path, int flags, ...)
{
    mode_t mode = 0;
    if ((flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE) {
        va_list arguments;
        va_start(arguments, flags);
        mode = va_arg(arguments, mode_t);
        va_end(arguments);
    }
    return open_file(path, flags, mode);
}

EXPORTED int open64(const char *path, int flags, ...) __attribute__((alias("open")));

/* What a runtime that was built with _FORTIFY_SOURCE calls. */
EXPORTED int __open64_2(const char *path, int flags);
int __open64_2(const char *path, int flags)
{
    return open_file(path, flags, 0);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
