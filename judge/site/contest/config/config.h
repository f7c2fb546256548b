/* What a contest's folder says: contest.yaml, problems.yaml and accounts.yaml. */
#pragma once

#include "language/languages.h"
#include "problem/problem.h"

/* Ids fit CLICS's pattern for them, and all text is UTF-8. */
typedef struct {
    char *id;
    char *label;
    char *name;   /* NULL if problems.yaml gives none */
    char *rgb;    /* "#ff8800"; there is always one */
    char *folder; /* from the site's folder to the one whose problems/ has it; NULL for that one */
    char *former_id; /* from `was`; may be NULL */
    double seconds;  /* in place of the problem's time limit; 0 if there is none */
} ContestProblemConfig;

typedef struct {
    char *username;        /* unique, whatever its letter case */
    char *former_username; /* from `was`; may be NULL */
    char *password;        /* NULL if a host is to make one */
    char *name;
    char *team_id;   /* NULL for a host; several accounts may share one */
    char *team_name; /* NULL if the team has the name of its oldest account */
} AccountConfig;

typedef struct {
    gint64 start_ms;    /* in Unix time; 0 if the host starts it by hand */
    gint64 duration_ms; /* 0 in practice mode */
    gint64 freeze_ms;   /* the length of the freeze; 0 for none */
    unsigned penalty_minutes;
    unsigned submissions_per_minute;
    unsigned team_size; /* the most members of a team that is formed for this contest */
    bool by_score;
    bool is_practice;
    bool shows_tests; /* while the clock runs, and not only verdicts */
    bool is_rated;    /* it counts for a site's season */
} ContestRules;

enum { DEFAULT_PENALTY_MINUTES = 20, DEFAULT_SUBMISSIONS_PER_MINUTE = 10 };
enum { DEFAULT_TEAM_SIZE = 3, MAX_TEAM_SIZE = 100 };

typedef struct {
    char *folder;
    char *site_folder; /* NULL unless it is in a site, */
    char *place;       /* where this leads from there to `folder` */
    char *id;
    char *name;
    ContestRules rules;
    bool allows_signup;
    bool lists_languages;
    GPtrArray *languages;          /* of Language, borrowed: those that are allowed and installed */
    GPtrArray *problems;           /* of ContestProblemConfig, in order */
    GPtrArray *withdrawn_problems; /* likewise: those that are dropped with their results */
    GPtrArray *accounts;           /* of AccountConfig */
    const char *accounts_file;     /* its name, for messages */
    GPtrArray *warnings;           /* of char */
} ContestConfig;

enum { MAX_ACCOUNTS = 5000, MAX_NAME_CHARS = 100, MAX_PASSWORD_BYTES = 1000 };

/* An empty one. config_load.h reads one from its folder. */
ContestConfig *config_new(const char *folder);
void config_free(ContestConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ContestConfig, config_free)

/* The id of the contest that holds a site's library: practice, with no scoreboard. */
#define LIBRARY_CONTEST_ID "library"

/* Whether `text` is a valid id in CLICS. */
#define ID_RULE \
    "1 to 36 of a-z, A-Z, 0-9, \"_\", \"-\" and \".\" (no \"-\" or \".\" first, no \".\" last)"
bool config_is_id(const char *text);

#define USERNAME_RULE "1 to 100 letters, digits, or the signs . _ - + @"
bool config_is_username(const char *text);

/* One line with a visible character, and nothing that changes the direction of writing. */
bool config_is_name(const char *text);

/* The username itself if that is a valid id, and otherwise an id that is made from it. */
char *config_team_id_for(const char *username);

/* The id of the lasting team of this name, whatever its letter case. */
char *config_team_id_named(const char *team_name);

/* The second of those, or if `team_name` is NULL the first. */
char *config_lasting_team_id(const char *username, const char *team_name);

/* The form of every id that is made, which no username may have. */
char *config_make_team_id(const char *seed);
bool config_is_made_team_id(const char *text);
