/* A program that a request carries, in the pages' form, CLICS's or DOMjudge's. */
#pragma once

#include "site/http/request.h"

enum { MAX_SOURCE_KIB = 256 };

typedef struct {
    ContestProblem *contest_problem;
    const Language *language;
    Bundle *files;
} SentProgram;

void sent_program_clear(SentProgram *program);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SentProgram, sent_program_clear)

/*
 * Counts it as one of the team's `what` in this minute, up to `limit`. Lets go of the lock while it
 * unpacks. Without a language, it goes by the files.
 */
bool sent_program_read(HttpRequest *request, const char *what, unsigned limit, SentProgram *program,
                       GError **error);

/* Reads, stores and queues a submission. */
ContestSubmission *sent_program_submit(HttpRequest *request, GError **error);
