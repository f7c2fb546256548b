/*
 * A connection to the NATS server, and plain messages over it. Once made, it is made again for as
 * long as it takes, and meanwhile calls fail. Any thread may use it.
 */
#pragma once

#include "base/error.h"

#include <nats/nats.h>

typedef struct {
    natsConnection *connection;
    char *url;         /* without its credentials, for messages */
    GRWLock answering; /* read-locked from a request until its reply is sent */
} Bus;

/* TLS and credentials are set by the URL and the environment. Fails with JUDGE_ERROR_INPUT. */
Bus *bus_connect(const char *url, GError **error);

/*
 * Lets handlers send their replies, which others would wait long for, and then ends every wait.
 * Calls fail from then on.
 */
void bus_close(Bus *bus);

void bus_free(Bus *bus);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bus, bus_free)

/* This and the next may wait for a write that is stuck, so no lock should be held. */
bool bus_is_up(const Bus *bus);

/* Fails with JUDGE_ERROR_INPUT if the server has turned it away for good. */
bool bus_check_open(const Bus *bus, GError **error);

/* The library's words for this thread's last failure. */
char *bus_explain(natsStatus status);

/* Nobody may be listening. `body` may be NULL, here and below. */
void bus_tell(Bus *bus, const char *subject, GBytes *body);

/* The reply, or NULL if none came. */
char *bus_ask(Bus *bus, const char *subject, GBytes *body);

/* Returns the reply, or NULL for none. It gets NULLs when all is quiet, and at the end. */
typedef char *BusHandler(const char *subject, GBytes *body, void *context);

/* Returns a thread that calls `handler` for each message, and ends when the bus is closed. */
GThread *bus_listen(Bus *bus, const char *subject, BusHandler *handler, void *context);
