/*
 * Bringing an imported contest's problems into the site's problems/. One that is there already,
 * file for file, is shared. One whose id another problem has gets the id ID-2, or ID-3, and so on.
 */
#pragma once

#include "site/contest/config/config.h"

#include <jansson.h>

typedef struct {
    char *id;
    char *new_id;
    char *copy;  /* in the work folder; NULL if the site has the problem */
    char *place; /* where the copy is to go */
    bool is_placed;
} ImportedProblem;

/* Of ImportedProblem. It makes the copies, and changes nothing in the site. */
GPtrArray *import_problems_prepare(const ContestConfig *contest, const char *site_folder,
                                   const char *work_folder, GError **error);

/* Moves the copies into the site. After any failure, the second takes them out again. */
bool import_problems_place(const GPtrArray *problems, const char *site_folder, GError **error);
void import_problems_take_back(const GPtrArray *problems);

/* An object for each, for the report. */
json_t *import_problems_describe(const GPtrArray *problems);
