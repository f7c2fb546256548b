/* The small changes to a source that imitate a programmer's mistakes. */
#pragma once

#include "base/bundle.h"

/* It borrows from the file. */
typedef struct {
    const BundleFile *file;
    const char *start;
    size_t length;
    char replacement[24];
} Mutant;

/* Appends each Mutant of `file` to `mutants`, in the order of the source. */
void mutants_list(const BundleFile *file, GArray *mutants);

/* From 1. */
unsigned mutant_line_number(const Mutant *mutant);

/* The file's content with the change made. */
GBytes *mutant_apply(const Mutant *mutant);

/* The changed line, without its indent. */
char *mutant_show_line(const Mutant *mutant);
