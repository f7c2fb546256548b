/* Where a test's files go: into the working folder, and beside the program's own. */
#pragma once

#include "language/program.h"

/* For the fields of a BoxRun. */
typedef struct {
    Bundle *work;
    Bundle *program;  /* NULL if the program's own will do */
    char *program_id; /* of no other run, so that the box clears the files away afterwards */
} RunFiles;

#define RUN_FILES(files) \
    .work_files = (files).work, .program = (files).program, .program_id = (files).program_id

/* Each of `given`, which may be NULL, also replaces the author's copies of it in any folder. */
RunFiles run_files_place(const Program *program, const Bundle *given);

void run_files_clear(RunFiles *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunFiles, run_files_clear)
