/* Turns a command or an environment from the language table into the real thing. */
#pragma once

#include "language/languages.h"
#include "sandbox/wire.h"

typedef struct {
    const Language *language;
    const Limits *limits;
    char *const *sources;
    char *const *flags;
    const char *entry;
} Placeholders;

/* A bare first word becomes its path on the box's PATH. The box fills in {program} and {work}. */
GStrv command_expand(char *const *words, const Placeholders *values);

/* What every program gets, and then the language's own variables. */
GStrv command_environment(const Placeholders *values);

/* The variables of a program that is in no language of the table. */
GStrv command_base_environment(void);

/* Takes `environment`, and returns it with each NAME=VALUE of `settings` (may be NULL) set. */
GStrv command_amend(GStrv environment, char *const *settings);
