#include "box/box_process.h"

#include "base/file.h"
#include "sandbox/folder.h"
#include "sandbox/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIMEOUT_SECONDS = 30 };

/*
 * The box gets a session of its own: Ctrl-C must reach only the judge, so that the box lives to
 * clean up, and no program may have the user's terminal. It inherits no descriptor and no signal
 * setting.
 */
static int spawn_box(const char *path, int socket, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, WIRE_SOCKET);
    for (int stream = 0; stream < 3; stream++) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, WIRE_SOCKET + 1);
    sigset_t signals;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    int failure = posix_spawn(pid, path, &actions, &attributes, (char *[]){"judge-box", NULL},
                              (char *[]){NULL});
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static bool start(BoxProcess *process, GError **error)
{
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair) < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make a socket for the box");
    }
    process->socket = pair[0];
    auto_fd theirs = pair[1];
    setsockopt(process->socket, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){TIMEOUT_SECONDS, 0},
               sizeof(struct timeval));
    g_autofree char *path = file_beside_judge("judge-box");
    errno = spawn_box(path, theirs, &process->pid);
    if (errno != 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot start %s", path);
    }
    return true;
}

static void send_setup(BoxProcess *process, const BoxConfig *box_config, WireSetup setup,
                       const char *host_file)
{
    setup.version = WIRE_VERSION;
    setup.isolation = box_config->isolation;
    /* Without Landlock, the supervisor sees every path anyway. */
    setup.redirects |= box_config->isolation == ISOLATION_SECCOMP;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_len(text, box_config->temporary_folder,
                        strlen(box_config->temporary_folder) + 1);
    g_string_append_len(text, host_file, strlen(host_file) + 1);
    for (char **root = box_config->roots; *root; root++) {
        g_string_append_len(text, *root, strlen(*root) + 1);
    }
    WireMessage message = {
        .header.type = WIRE_SETUP,
        .header.setup = setup,
        .text = text->str,
        .text_length = text->len,
    };
    box_process_send(process, &message);
}

BoxProcess *box_process_open(const BoxConfig *box_config, WireSetup setup, const char *host_file,
                             GError **error)
{
    if (box_config->choose && !box_config->choose(box_config->choose_context, error)) {
        return NULL;
    }
    g_autoptr(BoxProcess) process = g_new(BoxProcess, 1);
    *process = (BoxProcess){.socket = -1, .work_fd = -1, .text = g_malloc(WIRE_MAX_TEXT + 1)};
    if (!start(process, error)) {
        return NULL;
    }
    send_setup(process, box_config, setup, host_file ?: "");
    WireMessage ready;
    if (!box_process_receive(process, WIRE_READY, TIMEOUT_SECONDS * 1000, &ready, error)) {
        return NULL;
    }
    process->work_fd = ready.fds[0];
    process->folder = g_strdup(ready.text);
    process->folder_on_host = box_config->isolation != ISOLATION_NAMESPACES;
    return g_steal_pointer(&process);
}

void box_process_begin_exit(BoxProcess *process)
{
    file_close(&process->work_fd);
    file_close(&process->socket);
}

void box_process_free(BoxProcess *process)
{
    box_process_begin_exit(process);
    siginfo_t end = {0};
    /* Until it is reaped, the box's number cannot become another session's. */
    if (process->pid > 0 && waitid(P_PID, process->pid, &end, WEXITED | WNOWAIT) == 0) {
        if (end.si_code != CLD_EXITED || end.si_status != 0) {
            process_kill_session(process->pid);
        }
        waitpid(process->pid, NULL, 0);
    }
    if (process->folder_on_host) {
        folder_remove(process->folder);
    }
    g_free(process->folder);
    g_free(process->text);
    g_free(process->program_id);
    g_free(process);
}

void box_process_send(BoxProcess *process, const WireMessage *message)
{
    /* Later messages must not be served as if this one had been. */
    if (!wire_send(process->socket, message)) {
        shutdown(process->socket, SHUT_WR);
    }
}

bool box_process_receive(BoxProcess *process, WireType wanted, gint64 timeout_ms,
                         WireMessage *message, GError **error)
{
    struct pollfd reply = {.fd = process->socket, .events = POLLIN};
    *message = (WireMessage){.text = process->text};
    if (TEMP_FAILURE_RETRY(poll(&reply, 1, MIN(timeout_ms, G_MAXINT))) <= 0) {
        process_kill_session(process->pid);
        return error_system(error, "the box stopped answering");
    }
    if (!wire_receive(process->socket, message)) {
        if (errno == EPIPE) {
            return error_system(error, "the box was killed");
        }
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot hear from the box");
    }
    size_t wanted_fds = wanted == WIRE_READY ? 1 : 0;
    if (message->header.type == wanted && message->fd_count == wanted_fds) {
        return true;
    }
    wire_close_fds(message);
    if (message->header.type == WIRE_FAILED) {
        return error_system(error, "%s", message->text);
    }
    return error_system(error, "the box answered out of turn");
}
