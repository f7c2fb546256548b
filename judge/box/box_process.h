/* One judge-box process and the socket to it. Failures are JUDGE_ERROR_SYSTEM. */
#pragma once

#include "box/box_config.h"

typedef struct {
    pid_t pid;
    int socket;
    int work_fd;
    char *folder; /* as the box's programs see it */
    bool folder_on_host;
    char *text; /* room for a reply's text */

    /* What box_request.h has asked of it. */
    char *program_id;
    bool work_kept;
    gint64 timeout_ms;
} BoxProcess;

/* Returns when the box is ready. `host_file` is the path of a BoxHostFile, or NULL. */
BoxProcess *box_process_open(const BoxConfig *box_config, WireSetup setup, const char *host_file,
                             GError **error);

/* Lets the box begin to exit, so that several can do so at once. */
void box_process_begin_exit(BoxProcess *process);

/* Waits for the box to exit, and removes whatever it could not. */
void box_process_free(BoxProcess *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BoxProcess, box_process_free)

/* A box that is gone shows in the next box_process_receive, with the cause. */
void box_process_send(BoxProcess *process, const WireMessage *message);

/* Waits at most `timeout_ms` for a message of the `wanted` type. The process owns its text. */
bool box_process_receive(BoxProcess *process, WireType wanted, gint64 timeout_ms,
                         WireMessage *message, GError **error);
