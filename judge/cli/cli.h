/* What the subcommands share: their table entry, common flags, and the exit status. */
#pragma once

#include "base/setting.h"
#include "engine/engine.h"
#include "engine/outcome.h"
#include "problem/problem.h"

/* In a batch the highest wins. */
typedef enum {
    STATUS_OK,
    STATUS_NOT_ACCEPTED,
    STATUS_UNUSABLE,
    STATUS_JUDGE_ERROR,
} Status;

typedef struct Command {
    const char *name;
    const char *operands;
    const char *summary;
    const char *example;
    double cluster_wait_seconds; /* if not 0, it takes --cluster, and waits so long for a worker */
    Status (*main)(const struct Command *command, char **arguments);
} Command;

extern const Command RUN_COMMAND;
extern const Command EXPLAIN_COMMAND;
extern const Command STARTER_COMMAND;
extern const Command GRADE_COMMAND;
extern const Command SERVE_COMMAND;
extern const Command SUBMIT_COMMAND;
extern const Command STANDINGS_COMMAND;
extern const Command GRADESCOPE_COMMAND;
extern const Command GEN_COMMAND;
extern const Command VERIFY_COMMAND;
extern const Command NEW_COMMAND;
extern const Command EXPORT_COMMAND;
extern const Command WORKER_COMMAND;
extern const Command EXEC_COMMAND;
extern const Command DOCTOR_COMMAND;

/* A subcommand's parsed command line, and what every one of them needs. */
typedef struct {
    GStrv operands; /* never NULL once parsed */
    gboolean json;
    EngineOptions engine;
    char *cluster; /* a URL, or NULL */
    double cluster_wait_seconds;
    Languages *languages;
} Invocation;

void invocation_clear(Invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

/*
 * Parses `arguments` with the command's own `entries` (may be NULL) and the common flags, and
 * loads the languages. Fails if there are fewer operands than `least`. --help exits.
 */
bool cli_parse(const Command *command, char **arguments, const GOptionEntry *entries,
               unsigned least, Invocation *invocation, GError **error);

/* Parses the value of `flag`, unless `text` is NULL. */
bool cli_number(const char *flag, const char *text, Range range, double *value, GError **error);
bool cli_count(const char *flag, const char *text, Range range, unsigned *value, GError **error);

/* Prints `error`, and returns the status that it calls for. */
Status cli_fail(const GError *error);

Status cli_status_of(VerdictCode code);

/* `text` as one word of a command that is shown for copying. */
char *cli_shell_word(const char *text);

/* Prints the problem's warnings, and forgets them. */
void cli_print_warnings(Problem *problem);

/* A GenerateProgress. */
void cli_show_generating(const Problem *problem, size_t done, size_t total);
