/* In a project that holds several programs, the other files that one of them needs. */
#pragma once

#include "language/project/project_files.h"

typedef struct {
    Bundle *files; /* the sources and headers that it uses, directly or through others */

    /* Files that may have been taken, or left out, wrongly; by when a mistake would show. */
    Bundle *unsure_at_build;
    Bundle *unsure_at_run;
} SharedSources;

/* `own` are the program's files. `claimed` are those of all the programs. */
SharedSources shared_sources_find(const Project *project, const Bundle *own, const Bundle *claimed);
void shared_sources_clear(SharedSources *libraries);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SharedSources, shared_sources_clear)
