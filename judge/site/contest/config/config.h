/* What a contest's folder says: contest.yaml, problems.yaml and accounts.yaml. */
#pragma once

#include "language/languages.h"
#include "problem/problem.h"

/* Ids fit CLICS's pattern for them, and all text is UTF-8. */
typedef struct {
    char *id;
    char *label;
    char *name;     /* NULL if problems.yaml gives none */
    char *rgb;      /* "#ff8800"; there is always one */
    char *path;     /* for problem_load */
    double seconds; /* in place of the problem's time limit; 0 if there is none */
} ContestProblemConfig;

typedef struct {
    char *username; /* unique, whatever its letter case */
    char *password;
    char *name;
    char *team_id; /* NULL for a host; several accounts may share one */
} AccountConfig;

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
    GPtrArray *problems;  /* of ContestProblemConfig, in order */
    GPtrArray *accounts;  /* of AccountConfig */
    GPtrArray *warnings;  /* of char */
} ContestConfig;

enum { MAX_ACCOUNTS = 5000, MAX_NAME_CHARS = 100, MAX_PASSWORD_BYTES = 1000 };

/* An empty one. config_load.h reads one from its folder. */
ContestConfig *config_new(const char *folder);
void config_free(ContestConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ContestConfig, config_free)

/* Whether `text` is a valid id in CLICS. Usernames follow the same rule. */
bool config_is_id(const char *text);
