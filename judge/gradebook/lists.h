/*
 * The teacher's own CSV files, about the people of a Directory. A row that names nobody, or more
 * than one person, fails with JUDGE_ERROR_INPUT, the file and the line, as does any bad value.
 */
#pragma once

#include "gradebook/person.h"

/* The first line of a new overrides.csv. */
#define OVERRIDES_HEADER "id,student,problem,score,comment\n"

typedef struct {
    int person;
    int problem;   /* an index, or -1 for the whole assignment */
    double score;  /* NAN for only a comment */
    char *comment; /* NULL for only a score */
    int line;
} Override;

/* Of Override, which it owns. `problems` are their names. An absent file has none. */
GArray *lists_read_overrides(const char *path, const Directory *directory,
                             const char *const *problems, GError **error);

typedef struct {
    int person;
    gint64 time; /* in Unix seconds */
} Submitted;

/*
 * Of Submitted: when each person handed in, in `zone` unless a time names its own. Since such a
 * file is a platform's export, a row about nobody in the directory is passed over.
 */
GArray *lists_read_times(const char *path, const Directory *directory, GTimeZone *zone,
                         GError **error);
