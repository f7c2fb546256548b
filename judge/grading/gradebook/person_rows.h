/* Finds whom a row is about, in the teacher's files of overrides, times and groups. */
#pragma once

#include "grading/gradebook/columns.h"

typedef struct {
    const CsvTable *table;
    const PersonDirectory *directory;
    PersonColumns people;
    int group; /* the column that names a group in a row that names no student, or NO_COLUMN */
} PersonRows;

/*
 * As person_directory_find, by the first id that is known. A name counts only in a row without ids,
 * or where the id is not one person's alone, and may be an id.
 */
int person_rows_find(const PersonRows *rows, const CsvRow *row);

/* The same, but it fails unless the row's id and name are those of exactly one person. */
bool person_rows_read(const PersonRows *rows, const CsvRow *row, int *person, GError **error);

/* Sets the input error for `found`, a negative result of person_rows_find, and returns false. */
bool person_rows_fail(const PersonRows *rows, const CsvRow *row, int found, GError **error);
