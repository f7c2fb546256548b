/*
 * Grading a whole class into an output folder. The way through this folder:
 *
 *   who is in the class     roll_read fills a roll from assignment and download (with intake and
 *                           label), by sheet_groups, owners, matching, accounting, deadlines,
 *                           unclaimed and page_names
 *   one submission          sorting files by problem (handin_files, division, naming, leftovers),
 *                           exam (judging), marks, feedback and feedback_zip; marking does them all
 *   the class as a whole    resemblance (similar pairs), tables (CSV), summary (standard output),
 *                           advice and mark_warnings
 *   the pages               pages and class_page fill web/ with values from view and listing
 *   the output folder       shelf, with previous_run and time_limits for what it remembers
 */
#pragma once

#include "engine/job.h"
#include "grading/class_judge.h"
#include "grading/class_list.h"

#define GRADES_FILE "grades.csv"
#define GRADEBOOK_FILE "gradebook.csv"
#define FEEDBACK_ZIP "feedback.zip"

/* Opens the output folder, as output_folder_open does. */
OutputFolder *grade_open_shelf(const char *folder, GError **error);

/*
 * Marks every student and writes every file. `examiner` must be prepared, and `starters` is of
 * Bundle. A student's own trouble is in their marks; this fails only if a file cannot be written
 * or a solver no longer passes.
 */
bool grade_class(Examiner *examiner, ClassList *roll, const GPtrArray *starters,
                 JobProgress *progress, GError **error);
