/* The commands that speak HTTP. Its libraries are slow to load, so they run in judge-contest. */
#include "base/file.h"
#include "cli/cli.h"

#include <unistd.h>

static Status hand_over(const Command *command G_GNUC_UNUSED, char **arguments)
{
    g_autofree char *path = file_beside_judge("judge-contest");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, path);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    execv(path, words);
    g_autoptr(GError) error = NULL;
    error_errno(&error, JUDGE_ERROR_SYSTEM, "cannot start %s", path);
    return cli_fail(error);
}

const Command SERVE_COMMAND = {
    .name = "serve",
    .operands = "CONTEST_DIR",
    .summary = "Host a contest in the browser",
    .example = "judge serve club --listen 0.0.0.0:8080",
    .cluster_wait_seconds = INFINITY,
    .main = hand_over,
};

const Command SUBMIT_COMMAND = {
    .name = "submit",
    .operands = "FILE...",
    .summary = "Send a solution to a contest, and wait for its verdict",
    .example = "judge submit a.cpp --url http://192.168.1.7:8080",
    .main = hand_over,
};
