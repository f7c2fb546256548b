/*
 * A connection to the NATS server, and plain messages over it. Once made, it is made again for as
 * long as it takes, and meanwhile calls fail. Any thread may use it.
 */
#pragma once

#include "base/error.h"

#include <nats/nats.h>

typedef struct {
    natsConnection *nats;
    char *url;         /* without its credentials, for messages */
    GRWLock answering; /* read-locked from a request until its reply is sent */
} Connection;

/* TLS and credentials are set by the URL and the environment. Fails with JUDGE_ERROR_INPUT. */
Connection *connection_connect(const char *url, GError **error);

/*
 * Lets handlers send their replies, which others would wait long for, and then ends every wait.
 * Calls fail from then on.
 */
void connection_close(Connection *connection);

void connection_free(Connection *connection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Connection, connection_free)

/* This and the next may wait for a write that is stuck, so no lock should be held. */
bool connection_is_up(const Connection *connection);

/* Fails with JUDGE_ERROR_INPUT if the server has turned it away for good. */
bool connection_check_open(const Connection *connection, GError **error);

/* The library's words for this thread's last failure. */
char *connection_explain(natsStatus status);

/* Nobody may be listening. `body` may be NULL, here and below. */
void connection_tell(Connection *connection, const char *subject, GBytes *body);

/* The reply, or NULL if none came. */
char *connection_ask(Connection *connection, const char *subject, GBytes *body);

/* Returns the reply, or NULL for none. It gets NULLs when all is quiet, and at the end. */
typedef char *ConnectionHandler(const char *subject, GBytes *body, void *context);

/*
 * Returns a thread that calls `handler` for each message, and ends when the connection is
 * closed.
 */
GThread *connection_listen(Connection *connection, const char *subject, ConnectionHandler *handler,
                           void *context);
