/* One contest and its problems, as read from the store. contest_settings.h writes them. */
#pragma once

#include "site/site.h"

typedef enum { ORIGIN_FILES, ORIGIN_BROWSER, ORIGIN_LIBRARY } ContestOrigin;

extern const char *const CONTEST_ORIGINS[];

/* A problem in its place in a contest, as the table `contest_problems`. */
typedef struct {
    char *id;
    char *label;
    char *name; /* the contest's name for it, or else its own */
    char *rgb;
    size_t index;
    double time_limit; /* in place of the problem's own; 0 if there is none */
    char *folder;
    bool is_hidden;

    /* As it was when it was last loaded. `hash` is NULL if it never was. */
    char *hash;
    double seconds;
    double max_score;
    int test_count;
} ContestProblem;

/* In the clock's freeze_at_ms: the settings decide when the freeze begins. */
enum { FREEZE_AS_CONFIGURED = -1 };

/* What hosts have done to the clock, as in the table `contests`. */
typedef struct {
    gint64 started_ms;
    gint64 extension_ms;
    gint64 freeze_at_ms;
    gint64 thawed_ms;
    gint64 finalized_ms;
} ContestClock;

typedef struct {
    gint64 key;
    char *id;
    char *name;
    ContestOrigin origin;
    ContestRules rules;
    ContestClock clock;
    GPtrArray *languages; /* of Language, borrowed: those that are allowed and installed */
    GPtrArray *problems;  /* of ContestProblem, in order; empty in a list of contests */
} Contest;

void contest_free(Contest *contest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contest, contest_free)

/* Each refuses if there is none. */
Contest *contest_read(Site *site, gint64 key, GError **error);
Contest *contest_find(Site *site, const char *id, GError **error);

/*
 * Of Contest, oldest first, without their problems or the library's. With a `problem_id`, only
 * those that have that problem.
 */
GPtrArray *contest_list(Site *site, const char *problem_id, GError **error);

/* NULL if it has no such problem. */
const ContestProblem *contest_find_problem(const Contest *contest, const char *id);
