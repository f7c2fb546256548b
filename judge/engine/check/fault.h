/* What went wrong in a run and on which of the author's lines, read from its standard error. */
#pragma once

#include "base/bundle.h"
#include "engine/check/fault_kinds.h"

typedef struct {
    char *kind;        /* "division by zero", or an exception's name */
    const char *words; /* what that means; NULL if the kind is not one that the judge knows */
    char *detail;      /* the runtime's own text, which may quote the input */
    bool is_sanitizers;
    char *file; /* NULL if no line of the author's is named */
    unsigned line;
    char *place;  /* both, for a message */
    char *source; /* that line */
} Fault;

void fault_free(Fault *fault);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fault, fault_free)

/* `log` (may be NULL) calls `files` by their authors' names. NULL if it reports no fault. */
Fault *fault_read(const char *log, const Bundle *files);

/* For a program that is known to read what it never set. `log` is its compiler's, and may be NULL.
 */
Fault *fault_new_uninitialised(const char *log, const Bundle *files);

/* Whether `log` has a runtime's report of a thread that ended with an exception or a panic. */
bool fault_is_in_thread(const char *log);

/* Removes all text that the program chose, since it could reveal the input. */
void fault_hide_data(Fault *fault);

/* "division by zero at sum.c:12". */
char *fault_headline(const Fault *fault);
