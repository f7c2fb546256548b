/* `judge exec`: runs one command in a box, on the judge's own standard streams. */
#pragma once

#include "engine/engine.h"
#include "engine/outcome.h"

typedef struct {
    char *const *command;
    char *const *files;     /* to copy into the working folder; may be NULL */
    char *const *variables; /* NAME=VALUE; may be NULL */
    Limits limits;
} ExecCommand;

/*
 * A command outside the system's folders is copied into the box, and so is any argument that is a
 * source file. Fails with JUDGE_ERROR_INPUT if the command or a file cannot be read or started.
 */
bool exec_command_run(Engine *engine, const ExecCommand *request, Outcome *outcome, GError **error);
