/*
 * judge-box: a sandbox that stays up.
 *
 * The judge starts it with a socket on descriptor 3 and sends SETUP. The box builds its walls
 * once: namespaces with a read-only root (namespaces.c, rootfs.c) or Landlock rules (landlock.c).
 * It gives up root and every capability (identity.c), and loads the seccomp filter on itself
 * (policy.c, filter.c, trusted.h). From then on it is the supervisor, and serves requests:
 *
 *   PUT, CLEAR  copy files into its two areas, or empty them (area.c). A program sees only copies,
 *               never the judge's own files, but for one that is too large to copy:
 *   LEND        gives that one a name in the program area (loan.h).
 *   RUN         starts a program, which inherits the walls (launch.c); samples its time and memory
 *               (watch.c, meter.c); answers the calls that the filter holds back (referee.c); if
 *               asked, says when it waits for input (waiting.h); then kills and reaps all that is
 *               left, replies, and resets the work area.
 *
 * Without namespaces, the supervisor also makes some calls on files in the program's place
 * (paths.h): those under /tmp, those that Landlock does not check, and all of them without it.
 *
 * When the socket closes, for whatever reason, the box ends its program and exits.
 * docs/security.md says what all this stops, and what it does not.
 */
#include "area.h"
#include "fail.h"
#include "filter.h"
#include "identity.h"
#include "landlock.h"
#include "loan.h"
#include "namespaces.h"
#include "request.h"
#include "rights.h"
#include "watch.h"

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

static unsigned properties(const Cell *cell)
{
    unsigned when = cell->setup.children ? WHEN_CHILDREN : WHEN_ALONE;
    if (cell_is_private(cell)) {
        return when | WHEN_PRIVATE | WHEN_DIRECT;
    }
    if (cell->setup.isolation == ISOLATION_LANDLOCK && !cell->setup.redirects) {
        return when | WHEN_SHARED | WHEN_DIRECT;
    }
    return when | WHEN_SHARED;
}

static void build_walls(Cell *cell, const char *temporary_folder)
{
    Identity identity = identity_choose(cell->setup.isolation == ISOLATION_SECCOMP);
    umask(022);
    if (cell_is_private(cell)) {
        namespaces_enter(cell, identity);
        identity_assume(identity);
    } else {
        loan_take(cell);
        identity_assume(identity);
        area_make_on_host(cell, temporary_folder);
        must(prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0), "adopt orphans");
    }
    if (cell->setup.isolation == ISOLATION_LANDLOCK) {
        landlock_prepare(cell);
    }
    must(fchdir(cell->work_fd), "enter the work area");
    cell->null_fd = must(open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null");
    area_clear(cell, AREA_WORK);
    launch_prepare();
    rights_prepare(cell);
    request_prepare();
    cell->listener = filter_load(properties(cell));
}

static void set_up(Cell *cell, WireMessage *message)
{
    static char *strings[WIRE_MAX_STRINGS + 1];
    must(fcntl(WIRE_SOCKET, F_SETFD, FD_CLOEXEC), "find the judge on descriptor 3");
    must_succeed(wire_receive(WIRE_SOCKET, message), "read the judge's settings");
    cell->setup = message->header.setup;
    if (message->header.type != WIRE_SETUP || cell->setup.version != WIRE_VERSION ||
        cell->setup.isolation >= ISOLATION_COUNT ||
        wire_split(message, strings, WIRE_MAX_STRINGS) < 2) {
        refuse_message();
    }
    require_kernel();
    cell->loan_path = strings[1];
    cell->roots = strings + 2;
    build_walls(cell, strings[0]);
    cell->roots = NULL; /* they point into the message */
    cell->loan_path = NULL;
    WireMessage ready = {
        .header.type = WIRE_READY,
        .text = cell->folder,
        .text_length = strlen(cell->folder),
        .fds = {cell->work_fd},
        .fd_count = 1,
    };
    must_succeed(wire_send(WIRE_SOCKET, &ready), "answer the judge");
}

static void run(const Cell *cell, WireMessage *request)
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
        .borrows = request->header.run.borrows,
    };
    size_t used = 0;
    for (int stream = 0; stream < 3; stream++) {
        bool given = (request->header.run.streams >> stream & 1) && used < request->fd_count;
        launch.streams[stream] = given ? request->fds[used++] : -1;
    }
    launch.waiting_fd = used < request->fd_count ? request->fds[used] : -1;
    WireMessage reply = {.header.type = WIRE_REPORT, .text = log.text};
    watch_run(cell, &launch, lists.harmless_calls, &reply.header.report, &log);
    reply.text_length = log.length;
    must_succeed(wire_send(WIRE_SOCKET, &reply), "answer the judge");
    wire_close_fds(request);
    if (!request->header.run.keep_work) {
        area_clear(cell, AREA_WORK);
    }
}

static void serve(const Cell *cell, WireMessage *request)
{
    WireType type = request->header.type;
    if (type == WIRE_RUN) {
        run(cell, request);
    } else if (type == WIRE_PUT && request->fd_count == 1) {
        area_put(cell, request->header.area, request->text, request->fds[0]);
    } else if (type == WIRE_LEND) {
        loan_name(cell, request->text);
    } else if (type == WIRE_CLEAR) {
        area_clear(cell, request->header.area);
    } else if (type != WIRE_CANCEL) {
        refuse_message();
    }
    wire_close_fds(request);
}

int main(void)
{
    static char text[WIRE_MAX_TEXT + 1];
    static Cell cell;
    WireMessage message = {.text = text};
    set_up(&cell, &message);
    while (wire_receive(WIRE_SOCKET, &message)) {
        serve(&cell, &message);
    }
    return errno == EPIPE ? EXIT_SUCCESS : EXIT_FAILURE;
}
