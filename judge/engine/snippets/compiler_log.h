/* What a compiler's log says of each snippet. */
#pragma once

#include <glib.h>

/* The lines about the snippet of the test at `index`, or NULL if they report no error. */
char *compiler_log_rejection(const char *log, size_t index);

/* The name that such lines say is missing, or does not fit its use; NULL if there is none. */
char *compiler_log_missing_name(const char *rejection);
