/* `judge __complete`, which the scripts in completions/ ask at each press of Tab. */
#pragma once

#include "cli/command.h"

/*
 * `words` follow "judge" on the command line, and the last is the one being typed. Prints which
 * paths fit there ("files", "folders" or "nothing"), and then a line for each word that does,
 * with a tab before any description. The shell picks those that match.
 */
void complete_print(const Command *const *commands, char *const *words);
