/*
 * An assignment's problems as they were given at one time, loaded and ready to judge. A version's
 * folder has an assignment.yaml that lists only its problems; the dates and rules are in the store.
 * Loading uses the workers, so it is not for a worker, or within a transaction.
 */
#pragma once

#include "grading/judging/class_judge.h"
#include "site/contest/public_problem.h"
#include "site/course/course_access.h"

/* It is not changed once it is shared. */
typedef struct {
    gint64 key; /* 0 until it is stored */
    Assignment *assignment;
    GPtrArray *public_problems; /* of PublicProblem, by task */
    ClassJudge class_judge;
    char *trouble; /* why nothing may be judged, such as a solver that fails here; or NULL */
} AssignmentVersion;

/* `kept_tasks` is what assignment_version_describe_tasks gave earlier, or NULL. */
AssignmentVersion *assignment_version_load(Site *site, const char *folder, const json_t *kept_tasks,
                                           GError **error);
AssignmentVersion *assignment_version_ref(AssignmentVersion *version);
void assignment_version_unref(AssignmentVersion *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssignmentVersion, assignment_version_unref)

/* What a later load needs to keep the same time limits, and to trust the stored verdicts. */
json_t *assignment_version_describe_tasks(const AssignmentVersion *version);

/* For staff: what was noted when it was taken in, and its problems' own warnings. */
json_t *assignment_version_list_warnings(const CourseAccess *access,
                                         const AssignmentVersion *version, GError **error);

typedef struct VersionCache VersionCache;

VersionCache *assignment_version_cache_new(void);
void assignment_version_cache_free(VersionCache *cache);

/* Loads it the first time. */
AssignmentVersion *assignment_version_get(const CourseAccess *access, gint64 key, GError **error);

/* For one that has just been stored. */
void assignment_version_keep(Site *site, AssignmentVersion *version);

/* After either, it is loaded again when it is next wanted. */
void assignment_version_forget(Site *site, gint64 key);
void assignment_version_forget_troubled(Site *site);
