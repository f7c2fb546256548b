#include "cli/serve_restart.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define SOCKET_VARIABLE "JUDGE_KEPT_SOCKET"

void serve_restart(const Invocation *invocation, int socket, GError **error)
{
    g_autofree char *path = file_beside_judge(program_invocation_short_name);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, path);
    g_strv_builder_addv(builder, (const char **)invocation->arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *number = g_strdup_printf("%d", socket);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), SOCKET_VARIABLE, number, TRUE);
    fcntl(socket, F_SETFD, 0);
    execve(path, words, environment);
    error_errno(error, JUDGE_ERROR_SYSTEM, "cannot start %s again", path);
}

int serve_restart_take_socket(void)
{
    guint64 socket = 0;
    bool is_kept =
        g_ascii_string_to_unsigned(g_getenv(SOCKET_VARIABLE) ?: "", 10, 0, G_MAXINT, &socket, NULL);
    g_unsetenv(SOCKET_VARIABLE);
    return is_kept && fcntl((int)socket, F_SETFD, FD_CLOEXEC) == 0 ? (int)socket : -1;
}
