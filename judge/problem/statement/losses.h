/* What a page cannot show of a statement. */
#pragma once

#include "base/bundle.h"

typedef struct {
    char *written; /* as it stands in the source, so that its line can be found */
    char *effect;  /* the rest of a sentence about it */
} Loss;

/* Of Loss. */
GArray *losses_new(void);

/* Keeps the first 100 that differ. `losses` may be NULL. */
void losses_add(GArray *losses, const char *written, const char *effect);

/* Such as "problem.tex:12: \todo is …". `source` is the statement, and is one of `files`. */
char *losses_describe(const Loss *loss, const BundleFile *source, const Bundle *files);
