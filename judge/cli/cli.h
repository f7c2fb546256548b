/* The subcommands, and what they share: starting one, the exit status, and messages. */
#pragma once

#include "cli/invocation.h"
#include "engine/outcome.h"
#include "problem/problem.h"

extern const Command RUN_COMMAND;
extern const Command EXPLAIN_COMMAND;
extern const Command PROBLEMS_COMMAND;
extern const Command STARTER_COMMAND;
extern const Command GRADE_COMMAND;
extern const Command SERVE_COMMAND;
extern const Command SUBMIT_COMMAND;
extern const Command BACKUP_COMMAND;
extern const Command RESTORE_COMMAND;
extern const Command IMPORT_COMMAND;
extern const Command STANDINGS_COMMAND;
extern const Command GRADESCOPE_COMMAND;
extern const Command GEN_COMMAND;
extern const Command VERIFY_COMMAND;
extern const Command NEW_COMMAND;
extern const Command EXPORT_COMMAND;
extern const Command WORKER_COMMAND;
extern const Command EXEC_COMMAND;
extern const Command DOCTOR_COMMAND;

/* Parses `arguments`, which begin with the command's name, and calls `start` if they are good. */
Status cli_run(const Command *command, char **arguments, CommandMain *start);

/* Prints `error`, and returns the status that it calls for. */
Status cli_fail(const GError *error);

Status cli_status_of(VerdictCode code);

/* Returns `status`, unless some of the standard output could not be written. */
Status cli_flush_results(Status status);

/* Prints each of `texts` as a warning. */
void cli_warn_all(const GPtrArray *texts);

/* A GenerateProgress. */
void cli_show_generating(const Problem *problem, size_t done, size_t total);
