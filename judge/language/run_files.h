/* Where a test's files go: into the working folder, and beside the program's own. */
#pragma once

#include "language/program.h"

/* For the fields of a BoxRun. */
typedef struct {
    Bundle *work;
    Bundle *program;  /* NULL if the program's own will do; empty if it is among `work` */
    char *program_id; /* of no other run, so that the box clears the files away afterwards */
} RunFiles;

#define RUN_FILES(files) \
    .work_files = (files).work, .program = (files).program, .program_id = (files).program_id

/*
 * Each of `given` also replaces the author's copies of it in any folder. A script that `must_write`
 * files is run from the working folder, so that it may write them beside itself.
 */
RunFiles run_files_place(const Program *program, const Bundle *given, bool must_write);

void run_files_clear(RunFiles *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunFiles, run_files_clear)
