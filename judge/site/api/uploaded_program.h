/* A program that a request carries, in the pages' form, CLICS's or DOMjudge's. */
#pragma once

#include "site/contest/submission.h"
#include "site/http/request.h"
#include "site/problem_cache.h"

enum { MAX_SOURCE_KIB = 256 };

typedef struct {
    const ContestProblem *problem;
    ProblemVersion *version;
    const Language *language;
    Bundle *files;
} UploadedProgram;

void uploaded_program_clear(UploadedProgram *program);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(UploadedProgram, uploaded_program_clear)

/*
 * Counts it as one of the team's `what` in this minute. Without a language, it goes by the
 * files.
 */
bool uploaded_program_read(HttpRequest *request, const char *what, unsigned limit,
                           UploadedProgram *program, GError **error);

/* Reads, stores and queues a submission. */
ContestSubmission *uploaded_program_submit(HttpRequest *request, GError **error);
