/* Whom a row is about, in one of the teacher's own files. For overrides.c and times.c. */
#pragma once

#include "gradebook/columns.h"

typedef struct {
    const CsvTable *table;
    const Directory *directory;
    PersonColumns people;
} List;

/*
 * As directory_find, by the first id that is known. A name counts only in a row without ids, and
 * may be an id.
 */
int list_find_person(const List *list, const CsvRow *row);

/* Sets the input error for `found`, a negative result of the above, and returns false. */
bool list_fail_on_person(const List *list, const CsvRow *row, int found, GError **error);
