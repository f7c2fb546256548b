/*
 * A gradebook or a worksheet that a teacher downloaded from Canvas, Moodle or Blackboard, or a
 * plain roster. It is filled in and written back with all else as it was, ready to import.
 */
#pragma once

#include "grading/gradebook/person_directory.h"
#include "grading/gradebook/platform.h"

typedef struct Sheet Sheet;

/*
 * The marks go in the column `column` or, if that is NULL, in the platform's own or the one named
 * like `title`, which is added if there is none. Without a title the sheet is only a list of
 * people, and takes no marks. Fails with JUDGE_ERROR_INPUT, naming the cause.
 */
Sheet *sheet_read(const char *path, const char *title, const char *column, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* Its students, in its order; each is borrowed. */
size_t sheet_count(const Sheet *sheet);
Person sheet_person(const Sheet *sheet, size_t row);

/* The name under which the student logs in to the platform; "" if the sheet has none. */
char *sheet_login(const Sheet *sheet, size_t row);

/* The row's ids but for its main one, with any login and e-mail address. None is empty. */
GStrv sheet_other_ids(const Sheet *sheet, size_t row);

/* The name in the row's column for groups; "" if there is none. Borrowed. */
const char *sheet_group(const Sheet *sheet, size_t row);

Platform sheet_platform(const Sheet *sheet);

/* Its rows by name and by every id. Borrowed. */
const PersonDirectory *sheet_directory(const Sheet *sheet);

/* Makes the row's name and all its ids known as `index`. */
void sheet_add_to_directory(const Sheet *sheet, size_t row, PersonDirectory *directory, int index);

/* Whether `id` is that of a row that is no student's, such as Canvas's Test Student. */
bool sheet_is_test_account(const Sheet *sheet, const char *id);

/* The header of the column that gets the marks; borrowed. */
const char *sheet_column(const Sheet *sheet);

/*
 * For each of `people`, from a download, its row or a negative number. No row is given twice, and
 * one is never chosen by name where ids disagree or a name is shared. The caller frees the result.
 */
int *sheet_match(const Sheet *sheet, const Person *people, size_t count);

/* When the student submitted, if the sheet says, in Unix seconds; else leaves `*time` alone. */
bool sheet_submitted(const Sheet *sheet, size_t row, GTimeZone *zone, gint64 *time, GError **error);

/* The same for their own deadline: an extension's, or else the date that the sheet has for them. */
bool sheet_due(const Sheet *sheet, size_t row, GTimeZone *zone, gint64 *time, GError **error);

/* Whether the sheet says that the student never confirmed their submission. */
bool sheet_is_draft(const Sheet *sheet, size_t row);

/* Whether the sheet has a time of submission. */
bool sheet_shows_submission(const Sheet *sheet, size_t row);

/* What the row's cell held when the sheet was read, such as a mark; "" for nothing. Borrowed. */
const char *sheet_earlier_mark(const Sheet *sheet, size_t row);

/* Whether that is Canvas's EX, or another word for work that is not asked of the student. */
bool sheet_is_excused(const Sheet *sheet, size_t row);

/* Scaled, if the sheet states a maximum and `max_score` is finite. `comment` may be NULL. */
void sheet_set_mark(Sheet *sheet, size_t row, double score, double max_score, const char *comment);

/* What the row's cell holds now, if that replaces another mark; otherwise NULL. Borrowed. */
const char *sheet_changed_mark(const Sheet *sheet, size_t row);

GBytes *sheet_write(const Sheet *sheet);
