/* What the columns of a teacher's table hold: people, numbers and times. */
#pragma once

#include "base/csv.h"
#include "base/date_time.h"
#include "grading/gradebook/person_directory.h"

enum { NO_COLUMN = -1, MAX_ID_COLUMNS = 8 };

/*
 * The column with the earliest of `names`, or NO_COLUMN. The names are separated by "|", and match
 * whatever the letter case, accents, spaces and punctuation.
 */
int columns_find(const CsvRow *header, const char *names);
bool columns_is_named(const CsvRow *header, int column, const char *names);

/* Fails if another column has the same header as `column`, which may be NO_COLUMN. */
bool columns_check_single(const CsvTable *table, int column, GError **error);

/* A cell in quotes, for a message. */
char *columns_quote(const CsvRow *row, int column);

/* The columns that say whom a row is about. */
typedef struct {
    int ids[MAX_ID_COLUMNS]; /* the main one first */
    int id_count;
    int name;
    int given_name;
    int family_name;
} PersonColumns;

PersonColumns columns_find_people(const CsvRow *header);

/* The column with the names under which students log in, or NO_COLUMN. */
int columns_find_login(const CsvRow *header);

/* The column that says with whom a student works, or NO_COLUMN. */
int columns_find_group(const CsvRow *header);

/* How many columns `people` has; 0 if a row cannot name anybody. */
int columns_count_people(const PersonColumns *people);
bool columns_is_personal(const PersonColumns *people, int column);

/* An id without the ".0" or the grouping that a spreadsheet gives a number. */
char *columns_id(const CsvRow *row, int column);
char *columns_name(const CsvRow *row, const PersonColumns *people);

/* Fails on an id whose digits a spreadsheet has thrown away, as in 1.23457E+11. */
bool columns_check_id(const CsvTable *table, const CsvRow *row, int column, GError **error);

/* A number with a decimal point or comma. Fails where that could be a thousands separator. */
bool columns_number(const CsvTable *table, const CsvRow *row, int column, double *number,
                    GError **error);

/* The order of day and month that a whole column proves. Fails if it proves both. */
bool columns_date_order(const CsvTable *table, int column, DateOrder *order, GError **error);

/* Whether `text` stands for no time at all. */
bool columns_is_never(const char *text);
