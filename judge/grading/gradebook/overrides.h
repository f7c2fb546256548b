/* overrides.csv: the teacher's own marks and comments. */
#pragma once

#include "grading/gradebook/person_directory.h"

#define OVERRIDES_FILE "overrides.csv"

/* The first line of a new file. */
#define OVERRIDES_HEADER "id,student,problem,score,comment\n"

enum { WHOLE_ASSIGNMENT = -1 };

typedef struct {
    int person;    /* an index from the directory */
    int problem;   /* an index, or WHOLE_ASSIGNMENT */
    double score;  /* the mark itself; NAN if the row sets none */
    double change; /* what is added to the mark */
    char *comment; /* may be NULL */
    int line;
} Override;

/*
 * Of Override, which it owns. `problems` are their names. An absent file has none. A bad value, or
 * a row that is not about exactly one person, fails with JUDGE_ERROR_INPUT, the file and the line.
 */
GArray *overrides_read(const char *path, const PersonDirectory *directory,
                       const char *const *problems, GError **error);
