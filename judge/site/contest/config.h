/* What a contest's folder says: contest.yaml, problems.yaml and accounts.yaml. */
#pragma once

#include "language/table.h"
#include "problem/problem.h"

/* Ids fit CLICS's pattern for them, and all text is UTF-8. */
typedef struct {
    char *id;
    char *label;
    char *name;     /* NULL if problems.yaml gives none */
    char *rgb;      /* "#ff8800"; there is always one */
    char *path;     /* for problem_load */
    double seconds; /* in place of the problem's time limit; 0 if there is none */
} PlannedProblem;

typedef struct {
    char *username; /* unique, whatever its letter case */
    char *password;
    char *name;
    char *team_id; /* NULL for a host; several accounts may share one */
} PlannedAccount;

typedef struct {
    char *folder;
    char *id;
    char *name;
    gint64 start_ms;    /* in Unix time; 0 if the host starts it by hand */
    gint64 duration_ms; /* 0 in practice mode */
    gint64 freeze_ms;   /* the length of the freeze; 0 for none */
    unsigned penalty_minutes;
    unsigned submissions_per_minute;
    bool by_score;
    bool is_practice;
    bool allows_signup;
    GPtrArray *languages; /* of Language, borrowed: those that are allowed and installed */
    GPtrArray *problems;  /* of PlannedProblem, in order */
    GPtrArray *accounts;  /* of PlannedAccount */
    GPtrArray *warnings;  /* of char */
} Plan;

enum { MAX_ACCOUNTS = 5000, MAX_NAME_CHARS = 100, MAX_PASSWORD_BYTES = 1000 };

/* Fails with JUDGE_ERROR_INPUT, the file and the line. The problems are found but not loaded. */
Plan *plan_load(const char *folder, const Languages *languages, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Whether `text` may be an id in CLICS. So must a username be. */
bool plan_is_id(const char *text);
