#include "paths.h"

#include "filter.h"
#include "proxy.h"
#include "removed.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    long value;
    bool is_own_file; /* `value` is a descriptor of the supervisor, yet to be handed over */
} Result;

/*
 * Before Linux 5.19, a signal can take a caller away while its call is being made for it. When it
 * asks again, it must get that result, and not find that its own new file exists already.
 */
static struct {
    bool is_kept;
    Request request;
    Result result;
} undelivered;

static bool changes_no_file(Operation operation)
{
    return operation == OPERATION_STAT || operation == OPERATION_STATX ||
           operation == OPERATION_ACCESS || operation == OPERATION_READLINK ||
           operation == OPERATION_CHDIR;
}

static bool kernel_may_make(const Cell *cell, const Request *request)
{
    Operation operation = request->operation;
    if (changes_no_file(operation)) {
        return true;
    }
    if (cell->setup.isolation != ISOLATION_LANDLOCK) {
        return false;
    }
    /* Landlock does not check these. */
    return operation != OPERATION_CHMOD && operation != OPERATION_UTIMES &&
           operation != OPERATION_TRUNCATE;
}

/* Landlock misses an open without access or one that only truncates. O_TMPFILE hides a file. */
static bool is_refused_open(const Request *request)
{
    int access = request->flags & O_ACCMODE;
    if (request->operation != OPERATION_OPEN) {
        return false;
    }
    if (request->flags & O_TMPFILE & ~O_DIRECTORY) {
        return true;
    }
    return access == O_ACCMODE || (access == O_RDONLY && (request->flags & O_TRUNC));
}

static void close_result(Result result)
{
    if (result.is_own_file) {
        close((int)result.value);
    }
}

void paths_forget(void)
{
    if (undelivered.is_kept) {
        close_result(undelivered.result);
    }
    undelivered.is_kept = false;
}

static bool is_same(const Request *first, const Request *second)
{
    return first->task == second->task && first->operation == second->operation &&
           first->flags == second->flags && first->values[0] == second->values[0] &&
           memcmp(first->paths, second->paths, sizeof first->paths) == 0;
}

/* A file cannot be run while anyone has it open for writing, so the box lets go of it first. */
static bool deliver(int listener, const struct seccomp_notif *call, int flags, Result *result)
{
    if (!result->is_own_file) {
        return filter_return(listener, call, result->value);
    }
    bool at_once = (flags & O_ACCMODE) == O_RDONLY;
    long added = filter_add_file(listener, call, (int)result->value, flags & O_CLOEXEC, at_once);
    if (added < 0) {
        return filter_return(listener, call, added);
    }
    close_result(*result);
    *result = (Result){.value = added};
    return at_once || filter_return(listener, call, added);
}

static void make_call(const Cell *cell, pid_t group, const struct seccomp_notif *call,
                      Request *request)
{
    request_follow_links(cell, group, request);
    Result result;
    if (undelivered.is_kept && is_same(request, &undelivered.request)) {
        undelivered.is_kept = false;
        result = undelivered.result;
    } else {
        result.value = proxy_perform(cell, group, request);
        result.is_own_file = request->operation == OPERATION_OPEN && result.value >= 0;
    }
    if (deliver(cell->listener, call, request->flags, &result) ||
        changes_no_file(request->operation)) {
        close_result(result);
        return;
    }
    paths_forget();
    undelivered.is_kept = true;
    undelivered.request = *request;
    undelivered.result = result;
}

static bool answer(const Cell *cell, pid_t group, const struct seccomp_notif *call,
                   Request *request, int error)
{
    if (is_refused_open(request)) {
        filter_refuse(cell->listener, call, EOPNOTSUPP);
        return true;
    }
    bool is_temporary = error == 0 && request->is_temporary;
    if (is_temporary && !cell->setup.redirects) {
        return false;
    }
    if (error == 0 && request->operation == OPERATION_UNLINK) {
        removed_remember(request->paths[0]);
    }
    if (error == 0 && request->operation == OPERATION_RENAME) {
        removed_remember(request->paths[1]);
    }
    if (!is_temporary && kernel_may_make(cell, request)) {
        filter_allow(cell->listener, call);
    } else if (error == 0) {
        make_call(cell, group, call, request);
    } else if (request->memory < 0 && cell->setup.isolation == ISOLATION_LANDLOCK &&
               request->operation != OPERATION_TRUNCATE) {
        /* The host forbids reading a child's memory. Build tools insist on modes and times. */
        filter_return(cell->listener, call, 0);
    } else {
        filter_refuse(cell->listener, call, error);
    }
    return true;
}

bool paths_answer(const Cell *cell, pid_t group, const struct seccomp_notif *call)
{
    static Request request;
    int error = request_read(cell, call, &request);
    bool answered = true;
    /* Had the caller died, its number might have led to another process's memory. */
    if (filter_is_waiting(cell->listener, call)) {
        answered = answer(cell, group, call, &request, error);
    }
    request_close(&request);
    return answered;
}
