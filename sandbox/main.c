/*
 * judge-box: a sandbox that stays up.
 *
 * The judge starts it with a socket on descriptor 3 (wire.h) and sends SETUP. The box isolates
 * itself once, with namespaces and a read-only root (namespaces.c, rootfs.c), or else prepares
 * Landlock rules (landlock.c). It gives up root and every capability (identity.c), and loads the
 * seccomp filter on itself (policy.c, filter.c, trusted.h). From then on it is the supervisor of
 * the programs that it starts, and serves requests:
 *
 *   PUT, CLEAR  copy files into its two areas, or empty them (area.c). A program sees only copies,
 *               never the judge's own files, with one exception:
 *   LINK        gives a name in the program area to a file that is too large to copy (host_file.h).
 *   RUN         starts a program, which inherits the isolation and the filter (launch.c); samples
 *               its time and memory (monitor.c, meter.c); answers the system calls that the filter
 *               holds back (syscall_handler.c); if asked, says when it waits for input
 *               (input_wait.h); then kills and reaps all that is left, replies, and resets the
 *               work area.
 *
 * A box may instead keep a runtime that has already started, and make each run a copy of that
 * (fork_server.h).
 *
 * Without namespaces, the supervisor also makes some calls on files in the program's place: those
 * under /tmp, those that Landlock does not check, and all of them without Landlock. path_calls.c
 * decides which, path_request.c reads their arguments, path_rights.c says which files are allowed,
 * and path_proxy.c makes the call.
 *
 * When the socket closes, for whatever reason, the box ends its program and exits.
 * docs/security.md says what all this stops, and what it does not.
 */
#include "area.h"
#include "fail.h"
#include "filter.h"
#include "fork_server.h"
#include "host_file.h"
#include "identity.h"
#include "landlock.h"
#include "monitor.h"
#include "namespaces.h"
#include "path_request.h"
#include "path_rights.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

static _Noreturn void refuse_message(void)
{
    errno = 0;
    fail("the judge sent a message that this judge-box does not know; are both of one version?");
}

/* Before Linux 5.14, RLIMIT_NPROC is not counted for each user namespace. */
static void require_kernel(void)
{
    struct utsname system;
    must(uname(&system), "read the kernel's version");
    if (strverscmp(system.release, "5.14") < 0) {
        errno = 0;
        fail("Linux 5.14 or later is needed, and this is %s", system.release);
    }
}

static unsigned policy_conditions(const BoxState *box)
{
    unsigned when = box->setup.children ? WHEN_CHILDREN : WHEN_ALONE;
    if (box_state_has_namespaces(box)) {
        when |= box->setup.forks ? 0 : WHEN_NO_OTHERS;
        return when | WHEN_NAMESPACES | WHEN_DIRECT;
    }
    if (box->setup.isolation == ISOLATION_LANDLOCK && !box->setup.redirects) {
        return when | WHEN_ON_HOST | WHEN_DIRECT;
    }
    return when | WHEN_ON_HOST;
}

static void isolate(BoxState *box, const char *temporary_folder)
{
    Identity identity = identity_choose(box->setup.isolation == ISOLATION_SECCOMP);
    umask(022);
    if (box_state_has_namespaces(box)) {
        namespaces_enter(box, identity); /* which makes the areas and opens the host file */
        identity_assume(identity);
    } else {
        host_file_open(box);
        identity_assume(identity);
        area_make_on_host(box, temporary_folder);
        must(prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0), "adopt orphans");
    }
    if (box->setup.isolation == ISOLATION_LANDLOCK) {
        landlock_prepare(box);
    }
    must(fchdir(box->work_fd), "enter the work area");
    box->null_fd = must(open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null");
    area_clear(box, AREA_WORK);
    launch_prepare();
    path_rights_prepare(box);
    path_request_prepare();
    /* Last, since the supervisor is under the filter too. */
    box->listener = filter_load(policy_conditions(box));
}

static void set_up(BoxState *box, WireMessage *message)
{
    static char *strings[WIRE_MAX_STRINGS + 1];
    must(fcntl(WIRE_SOCKET, F_SETFD, FD_CLOEXEC), "find the judge on descriptor 3");
    must_succeed(wire_receive(WIRE_SOCKET, message), "read the judge's settings");
    box->setup = message->header.setup;
    if (message->header.type != WIRE_SETUP || box->setup.version != WIRE_VERSION) {
        refuse_message();
    }
    if (box->setup.isolation >= ISOLATION_COUNT) {
        refuse_message();
    }
    /* The temporary folder, the host file, and any number of roots. */
    if (wire_split(message, strings, WIRE_MAX_STRINGS) < 2) {
        refuse_message();
    }
    require_kernel();
    box->host_file_path = strings[1];
    box->roots = strings + 2;
    isolate(box, strings[0]);
    box->roots = NULL; /* they point into the message */
    box->host_file_path = NULL;
    WireMessage ready = {
        .header.type = WIRE_READY,
        .text = box->folder,
        .text_length = strlen(box->folder),
        .fds = {box->work_fd},
        .fd_count = 1,
    };
    must_succeed(wire_send(WIRE_SOCKET, &ready), "answer the judge");
}

/* They come in order: each standard stream that the header names, then that of input_wait.h. */
static void assign_descriptors(Launch *launch, const WireMessage *request)
{
    size_t used = 0;
    for (int stream = 0; stream < 3; stream++) {
        bool is_named = request->header.run.streams & (1 << stream);
        launch->streams[stream] = -1;
        if (is_named && used < request->fd_count) {
            launch->streams[stream] = request->fds[used++];
        }
    }
    launch->input_wait_fd = used < request->fd_count ? request->fds[used] : -1;
}

static void run(const BoxState *box, WireMessage *request)
{
    static Log log;
    static WireLists lists;
    if (!wire_split_run(request, &lists)) {
        refuse_message();
    }
    Launch launch = {
        .arguments = lists.arguments,
        .environment = lists.environment,
        .limits = &request->header.run.limits,
        .reads_host_file = request->header.run.reads_host_file,
    };
    assign_descriptors(&launch, request);
    WireMessage reply = {.header.type = WIRE_REPORT, .text = log.text};
    monitor_run(box, &launch, lists.harmless_calls, &reply.header.report, &log);
    reply.text_length = log.length;
    must_succeed(wire_send(WIRE_SOCKET, &reply), "answer the judge");
    wire_close_fds(request);
    if (!request->header.run.keep_work) {
        area_clear(box, AREA_WORK);
    }
}

static void serve(const BoxState *box, WireMessage *request)
{
    WireType type = request->header.type;
    if (type == WIRE_RUN) {
        run(box, request);
    } else if (type == WIRE_PUT && request->fd_count == 1) {
        area_put(box, request->header.area, request->text, request->fds[0]);
    } else if (type == WIRE_LINK) {
        host_file_link(box, request->text);
    } else if (type == WIRE_CLEAR) {
        area_clear(box, request->header.area);
    } else if (type == WIRE_CANCEL) {
        /* The run that it was for has ended. */
    } else {
        refuse_message();
    }
    wire_close_fds(request);
}

int main(void)
{
    static char text[WIRE_MAX_TEXT + 1];
    static BoxState box;
    WireMessage message = {.text = text};
    set_up(&box, &message);
    while (wire_receive(WIRE_SOCKET, &message)) {
        serve(&box, &message);
    }
    int status = errno == EPIPE ? EXIT_SUCCESS : EXIT_FAILURE;
    fork_server_stop();
    return status;
}
