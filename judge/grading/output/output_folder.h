/*
 * The output folder. Each file appears whole, and only files that the judge wrote are ever replaced
 * or removed. Thread-safe. Its own state, from which a later run carries on, is in .judge/:
 *
 *   version      the format of the whole folder, as a number and a newline
 *   files        the names of the files that are the judge's, one a line
 *   records/KEY  JSON: a verdict (engine/verdict_codec.h) or an explanation, under its key
 *   time-limits  JSON: the derived limits (kept_time_limits.h); a folder may lack it
 *   class        JSON: the assignment's title and problems, digests of the submissions, and the
 *                owner of every page that was ever named (previous_run.h); a folder may lack it
 *   drafts/      files that are being written
 *
 * The version covers all of these and the columns of overrides.csv. A change to any that an older
 * folder would not survive needs a new version, a migration, and a new fixture beside
 * tests/fixtures/grading-1. Records and limits under a key that is no longer made are never read,
 * so a change to a key costs only judging again.
 */
#pragma once

#include "base/error.h"

#include <jansson.h>

#define CLASS_PAGE "index.html"
#define GRADES_FILE "grades.csv"
#define GRADEBOOK_FILE "gradebook.csv"
#define SIMILARITY_FILE "similarity.csv"
#define VERDICTS_FILE "verdicts.jsonl"
#define FEEDBACK_ZIP "feedback.zip"

typedef struct OutputFolder OutputFolder;

/*
 * Only reads. Fails with JUDGE_ERROR_INPUT if the folder's version is newer or cannot be read. A
 * folder that is absent, or that no judge has used, passes.
 */
bool output_folder_check_version(const char *folder, GError **error);

/*
 * Makes the folder if need be. Fails with JUDGE_ERROR_INPUT, changing nothing, as above, if another
 * judge is using it, or if it has somebody else's file under one of the names defined here.
 */
OutputFolder *output_folder_open(const char *folder, GError **error);
void output_folder_free(OutputFolder *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutputFolder, output_folder_free)

char *output_folder_path(const OutputFolder *output, const char *name);

/*
 * A draft is the path of a file to be filled and then published. Each fails with JUDGE_ERROR_INPUT
 * if `name` is somebody else's file, and otherwise with JUDGE_ERROR_SYSTEM.
 */
bool output_folder_write(OutputFolder *output, const char *name, GBytes *content, GError **error);
char *output_folder_draft(OutputFolder *output);
bool output_folder_publish(OutputFolder *output, const char *name, const char *draft,
                           GError **error);

/* NULL if there is no such record, or it is damaged. */
json_t *output_folder_recall(OutputFolder *output, const char *key);
bool output_folder_record(OutputFolder *output, const char *key, json_t *record, GError **error);

/* NULL if the file is absent or damaged. */
json_t *output_folder_read_time_limits(const OutputFolder *output);
bool output_folder_write_time_limits(OutputFolder *output, json_t *limits, GError **error);

/* NULL likewise. It is read before the folder is opened. */
json_t *output_folder_read_class(const char *folder);
bool output_folder_write_class(OutputFolder *output, json_t *record, GError **error);

/* Whether this run made the record, as it has when two students hand in the same files. */
bool output_folder_is_new(OutputFolder *output, const char *key);

/* After a complete run: removes the files and records of earlier ones that this one did not use. */
bool output_folder_remove_unused(OutputFolder *output, GError **error);
