/*
 * The output folder. Each file appears whole, and only files that the judge wrote are ever replaced
 * or removed. Its own state is in .judge/: a format version, the list of those files, and a record
 * of each judged submission, from which an interrupted or repeated run carries on. Thread-safe.
 */
#pragma once

#include "base/error.h"

#include <jansson.h>

typedef struct Shelf Shelf;

/*
 * Makes the folder if need be. Fails with JUDGE_ERROR_INPUT, changing nothing, if another judge is
 * using it, a newer one has, or it has files of its own under the names in `names`.
 */
Shelf *shelf_open(const char *folder, const char *const *names, GError **error);
void shelf_free(Shelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shelf, shelf_free)

char *shelf_path(const Shelf *shelf, const char *name);

/* Each fails with JUDGE_ERROR_SYSTEM. A draft is a file to be filled and then published. */
bool shelf_write(Shelf *shelf, const char *name, GBytes *content, GError **error);
char *shelf_draft(Shelf *shelf);
bool shelf_publish(Shelf *shelf, const char *name, const char *draft, GError **error);

/* NULL if there is no such record, or it is damaged. */
json_t *shelf_recall(Shelf *shelf, const char *key);
bool shelf_record(Shelf *shelf, const char *key, json_t *record, GError **error);

/* After a complete run: removes the files and records of earlier ones that this one did not use. */
bool shelf_tidy(Shelf *shelf, GError **error);
