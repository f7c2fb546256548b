/* What pytest takes after -k: words, with and, or, not and parentheses. */
#pragma once

#include "problem/formats/classroom/command.h"

/*
 * A pattern that matches, without taking anything, at the start of the id of each test that it
 * selects among the command's `test_files`. Fails with JUDGE_ERROR_INPUT and the cause alone.
 */
char *keyword_expression_translate(const EntryCommand *command, const char *expression,
                                   GError **error);
