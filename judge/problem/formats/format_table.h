/*
 * The formats that a problem can be read from. To add one, write its loader in a folder beside
 * this file, and add a row to the table.
 */
#pragma once

#include "problem/formats/conversion.h"
#include "problem/formats/loading.h"

typedef struct {
    /* A folder with any of these in it is a problem. Each list is NULL-terminated, or NULL. */
    const char *const *marker_files;
    const char *const *marker_folders;

    /* Whether a problem's path, which is no folder, names a file in this format. May be NULL. */
    bool (*names_file)(const char *path);

    /* Tells apart formats that share a marker, or whose markers meet in one folder. May be NULL. */
    bool (*recognises)(const char *folder);

    bool has_ambiguous_marker; /* other files have that name or one like it, so `recognises` decides
                                */
    bool may_lie_beside_contest; /* and not only in its problems/, as a contest package has it */

    /* Fills in the problem. Fails with JUDGE_ERROR_INPUT. */
    bool (*load)(Loading *loading, GError **error);
    Converter *convert; /* in place of `load` and `rules` */

    FormatRules rules;
} ProblemFormat;

/* The format that `folder` is read as: the plain folder's, if no other recognises it. */
const ProblemFormat *format_table_recognise(const char *folder);

const ProblemFormat *format_table_plain(void);

/* The first of the format's marker files that `folder` has, which must have one. */
const char *format_table_find_marker(const ProblemFormat *format, const char *folder);

/* Whether `folder` has a marker of any format. */
bool format_table_has_marker(const char *folder);

/* The same, of a format that may lie beside a contest's files. */
bool format_table_may_lie_beside_contest(const char *folder);

/* Whether it has a file with nearly a marker's name, such as problem.yml. */
bool format_table_has_misnamed_marker(const char *folder);

/* Fails if such a file would have `folder` judged by the rules of the wrong format. */
bool format_table_check_marker_names(const char *folder, GError **error);

/* The marker files of all the formats. */
GStrv format_table_marker_files(void);
