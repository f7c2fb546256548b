/* A verdict in the form in which the store keeps it. */
#pragma once

#include "engine/verdict.h"

#include <jansson.h>

typedef struct {
    VerdictCode code;
    json_t *scores;
    char *shown;        /* JSON: what the author may see */
    char *line;         /* JSON: all of it, for hosts; of type "error" if it was refused */
    char *problem_hash; /* NULL for JE */
    double cpu_ms;
    gint64 started_ms;
    gint64 ended_ms;
} Judgement;

Judgement judgement_make(const Verdict *verdict, gint64 started_ms);

/* A JE for a submission that could not be judged at all. Only hosts see `message`. */
Judgement judgement_of_error(const char *submission, const char *message, gint64 started_ms);

void judgement_clear(Judgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judgement, judgement_clear)
