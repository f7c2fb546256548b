/* A subcommand's command line, parsed and checked against its Command. */
#pragma once

#include "cli/command.h"
#include "engine/engine.h"

struct Invocation {
    const Command *command;
    char **arguments; /* borrowed: as they were given, from the command's name on */
    GStrv operands;   /* as many as the command takes */
    bool json;
    EngineOptions engine;
    Languages *languages;

    /* Read these through the functions below. */
    GPtrArray *flags;
    gboolean switches[COMMAND_MAX_FLAGS + COMMAND_COMMON_FLAGS];
    GStrv values[COMMAND_MAX_FLAGS + COMMAND_COMMON_FLAGS];
};

/* Also loads the languages. Fails with JUDGE_ERROR_INPUT. For --help it prints that and exits. */
bool invocation_parse(Invocation *invocation, const Command *command, char **arguments,
                      GError **error);
void invocation_clear(Invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

/* Fails with JUDGE_ERROR_INPUT if `flag`, which has a value, was not given. */
bool invocation_require(const Invocation *invocation, const Flag *flag, GError **error);

/* A flag that the command does not accept counts as not given. Results are borrowed. */
bool invocation_has(const Invocation *invocation, const Flag *flag);

/* Every value given for `flag`, or NULL. The functions after it go by the last one. */
GStrv invocation_list(const Invocation *invocation, const Flag *flag);
const char *invocation_text(const Invocation *invocation, const Flag *flag);
double invocation_number(const Invocation *invocation, const Flag *flag, double otherwise);

/* The index in the flag's choices. The first is the default. */
int invocation_choice(const Invocation *invocation, const Flag *flag);
