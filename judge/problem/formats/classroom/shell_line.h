/* A line for the shell that is no more than simple commands, one after another. */
#pragma once

#include "base/error.h"

typedef struct {
    char *text;
    GStrv words;      /* at least one; without a leading sudo */
    char *input_file; /* after <, or NULL */
    bool has_glob;
} ShellStep;

/* Of ShellStep. Fails with JUDGE_ERROR_INPUT and the cause alone, as for a pipe. */
GArray *shell_line_split(const char *line, GError **error);
