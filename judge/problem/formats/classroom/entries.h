/* What Classroom calls a test: a command, and what it must print. */
#pragma once

#include "base/error.h"

enum { MAX_ENTRIES = 1000 };

typedef enum { COMPARISON_INCLUDED, COMPARISON_EXACT, COMPARISON_REGEX } Comparison;

/* No text is NULL. */
typedef struct {
    char *file;
    char *name;
    char *setup;
    char *run;
    char *input;
    char *output;
    Comparison comparison;
    double minutes;
    double points;
} Entry;

/* Of Entry. */
GArray *entries_new(void);

/* Reads an autograding.json. Fails with JUDGE_ERROR_INPUT. */
GArray *entries_read_json(const char *path, GError **error);

/* Sets `error` to a message that names the file and the entry, and returns false. */
bool entry_error(const Entry *entry, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
