/* One judge-box process and the socket to it. Failures are JUDGE_ERROR_SYSTEM. */
#pragma once

#include "box/walls.h"

typedef struct {
    pid_t pid;
    int socket;
    int work_fd;
    char *folder; /* as the box's programs see it */
    bool folder_on_host;
    char *text; /* room for a reply's text */
} Link;

/* Returns when the box is ready. `loan` is the path of a BoxLoan, or NULL. */
Link *link_open(const Walls *walls, WireSetup setup, const char *loan, GError **error);

/* Lets the box begin to exit, so that several can do so at once. */
void link_hang_up(Link *link);

/* Waits for the box to exit, and removes whatever it could not. */
void link_free(Link *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Link, link_free)

/* A box that is gone shows in the next link_receive, with the cause. */
void link_send(Link *link, const WireMessage *message);

/* Waits at most `timeout_ms` for a message of the `wanted` type. Its text stays the link's. */
bool link_receive(Link *link, WireType wanted, gint64 timeout_ms, WireMessage *message,
                  GError **error);
