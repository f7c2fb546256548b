/* A program that a request carries, in the pages' form, CLICS's or DOMjudge's. */
#pragma once

#include "server/request.h"

enum { MAX_SOURCE_KIB = 256 };

typedef struct {
    Posed *posed;
    const Language *language;
    Bundle *files;
} Sending;

void sending_clear(Sending *sending);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sending, sending_clear)

/*
 * Counts it as one of the team's `what` in this minute, up to `limit`. Lets go of the lock while it
 * unpacks. Without a language, it goes by the files.
 */
bool sending_read(Request *request, const char *what, unsigned limit, Sending *sending,
                  GError **error);

/* Reads, stores and queues a submission. */
Entry *sending_submit(Request *request, GError **error);
