/* Finding problems: one by its name or path, or all of those in a tree. */
#pragma once

#include "base/error.h"

typedef struct {
    char *name;
    char *folder; /* where its files are: in the cache, for an archive */
    char *shown;  /* what the user calls that folder */
    bool from_archive;
} ProblemLocation;

void problem_location_free(ProblemLocation *location);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProblemLocation, problem_location_free)

/* `argument` is a folder, an archive, a question or a bundled problem. Fails as the user's. */
ProblemLocation *find_problem(const char *argument, GError **error);

/* Called for each problem, or with the `error` of an archive that cannot be unpacked. */
typedef void FoundProblem(const char *shown, const ProblemLocation *location, const GError *error,
                          void *context);

/*
 * Finds `argument` if it is a problem, or else every package under it, in the order of their
 * paths, archives too. Fails with JUDGE_ERROR_INPUT if there is none.
 */
bool find_all_problems(const char *argument, FoundProblem *found, void *context, GError **error);

/* The names of the bundled problems. */
GStrv find_bundled_names(void);

/* The same as a catalogue: see catalogue.h. */
GPtrArray *find_bundled_catalogue(void);

/* Whether `path` is among the installed problems' tests, which only installing may change. */
bool find_is_installed(const char *path);

/* Whether `folder` has a problem's settings, or tests of its own in any layout. */
bool find_is_problem(const char *folder);

/* Fails if `location` only holds problems, as an assignment's handout does, and is none itself. */
bool find_check_is_one_problem(const ProblemLocation *location, GError **error);
