/* Reads an entry's commands, by handing the last to the reader for its first word. */
#pragma once

#include "problem/formats/classroom/command.h"

/*
 * `command` must have its first three members. If the entry builds nothing, it runs what an earlier
 * one built, by `earlier_recipe`. Fails with JUDGE_ERROR_INPUT, naming the entry and the command.
 */
bool command_table_read(EntryCommand *command, const char *earlier_recipe, GError **error);
