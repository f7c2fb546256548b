/* What `verify` has to say about a package itself, as opposed to its submissions. */
#pragma once

#include "problem/problem.h"

typedef enum {
    FINDING_ERROR,
    FINDING_WARNING,
    FINDING_SKIPPED, /* something that could not be checked */
    FINDING_KINDS,
} FindingKind;

typedef struct {
    const Problem *problem;          /* for calling its files what the user does; may be NULL */
    GPtrArray *lists[FINDING_KINDS]; /* of char */
} Findings;

void findings_init(Findings *findings);
void findings_clear(Findings *findings);

/* Adds one, unless it is there already. */
void findings_add(Findings *findings, FindingKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* `texts` is of char. */
void findings_add_all(Findings *findings, FindingKind kind, const GPtrArray *texts);

/* Takes `earlier`, and puts what it holds before the others. */
void findings_put_first(Findings *findings, Findings *earlier);

/* "error", "warning" or "skipped". */
const char *findings_kind_name(FindingKind kind);
