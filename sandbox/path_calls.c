#include "path_calls.h"

#include "filter.h"
#include "path_proxy.h"
#include "removed_files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    long value;
    bool is_own_file; /* `value` is a descriptor of the supervisor, yet to be handed over */
} PathCallResult;

/*
 * Before Linux 5.19, a signal can take a caller away while its call is being made for it. When it
 * asks again, it must get that result, and not find that its own new file exists already.
 */
static struct {
    bool is_kept;
    PathRequest request;
    PathCallResult result;
} undelivered;

static bool changes_no_file(PathOperation operation)
{
    return operation == OPERATION_STAT || operation == OPERATION_STATX ||
           operation == OPERATION_ACCESS || operation == OPERATION_READLINK ||
           operation == OPERATION_CHDIR;
}

static bool kernel_may_make(const BoxState *box, const PathRequest *request)
{
    PathOperation operation = request->operation;
    if (changes_no_file(operation)) {
        return true;
    }
    if (box->setup.isolation != ISOLATION_LANDLOCK) {
        return false;
    }
    /* Landlock does not check these. */
    return operation != OPERATION_CHMOD && operation != OPERATION_UTIMES &&
           operation != OPERATION_TRUNCATE;
}

/*
 * Landlock does not check an open that asks for no access, or one that only truncates. A file made
 * with O_TMPFILE has no name, so it would not be measured.
 */
static bool is_refused_open(const PathRequest *request)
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

static void close_result(PathCallResult result)
{
    if (result.is_own_file) {
        close((int)result.value);
    }
}

void path_calls_forget(void)
{
    if (undelivered.is_kept) {
        close_result(undelivered.result);
    }
    undelivered.is_kept = false;
}

static bool is_same(const PathRequest *first, const PathRequest *second)
{
    if (first->task != second->task || first->operation != second->operation) {
        return false;
    }
    if (first->flags != second->flags || first->values[0] != second->values[0]) {
        return false;
    }
    return memcmp(first->paths, second->paths, sizeof first->paths) == 0;
}

/*
 * Returns false if the caller has gone. A file cannot be run while anyone has it open for writing,
 * so the box closes its own descriptor of such a file before it answers.
 */
static bool deliver(int listener, const struct seccomp_notif *call, int flags,
                    PathCallResult *result)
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
    *result = (PathCallResult){.value = added};
    if (at_once) {
        return true;
    }
    return filter_return(listener, call, added);
}

static void make_call(const BoxState *box, pid_t group, const struct seccomp_notif *call,
                      PathRequest *request)
{
    path_request_follow_links(box, group, request);
    PathCallResult result;
    if (undelivered.is_kept && is_same(request, &undelivered.request)) {
        undelivered.is_kept = false;
        result = undelivered.result;
    } else {
        result.value = path_proxy_perform(box, group, request);
        result.is_own_file = request->operation == OPERATION_OPEN && result.value >= 0;
    }
    bool delivered = deliver(box->listener, call, request->flags, &result);
    if (delivered || changes_no_file(request->operation)) {
        close_result(result);
        return;
    }
    path_calls_forget();
    undelivered.is_kept = true;
    undelivered.request = *request;
    undelivered.result = result;
}

/* For a call whose paths could not be read, because of `error`. */
static void answer_unread(const BoxState *box, const struct seccomp_notif *call,
                          const PathRequest *request, int error)
{
    if (kernel_may_make(box, request)) {
        filter_allow(box->listener, call);
        return;
    }
    /* Some hosts forbid reading a child's memory, and build tools fail if chmod or utime does. */
    bool is_memory_closed = request->memory < 0 && box->setup.isolation == ISOLATION_LANDLOCK;
    if (is_memory_closed && request->operation != OPERATION_TRUNCATE) {
        filter_return(box->listener, call, 0);
    } else {
        filter_refuse(box->listener, call, error);
    }
}

static bool answer(const BoxState *box, pid_t group, const struct seccomp_notif *call,
                   PathRequest *request, int error)
{
    if (is_refused_open(request)) {
        filter_refuse(box->listener, call, EOPNOTSUPP);
        return true;
    }
    if (error != 0) {
        answer_unread(box, call, request, error);
        return true;
    }
    if (request->is_temporary && !box->setup.redirects) {
        return false;
    }
    if (request->operation == OPERATION_UNLINK) {
        removed_files_remember(request->paths[0]);
    }
    if (request->operation == OPERATION_RENAME) {
        removed_files_remember(request->paths[1]);
    }
    if (!request->is_temporary && kernel_may_make(box, request)) {
        filter_allow(box->listener, call);
    } else {
        make_call(box, group, call, request);
    }
    return true;
}

bool path_calls_answer(const BoxState *box, pid_t group, const struct seccomp_notif *call)
{
    static PathRequest request;
    int error = path_request_read(box, call, &request);
    bool answered = true;
    /* Had the caller died, its number might have led to another process's memory. */
    if (filter_is_waiting(box->listener, call)) {
        answered = answer(box, group, call, &request, error);
    }
    path_request_close(&request);
    return answered;
}
