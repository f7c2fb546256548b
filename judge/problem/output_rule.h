/* What a test may ask of the output, in place of a match with an answer. */
#pragma once

#include "base/pattern.h"
#include "problem/formats/settings_scope.h"

/* Lists that are not set are NULL. */
typedef struct {
    GStrv contains; /* texts, each as whole words */
    GStrv regex;
    bool any_output;
} OutputRule;

void output_rule_clear(OutputRule *rule);

/* Reads `contains`, `regex` and `any_output`. Fails with JUDGE_ERROR_INPUT. */
bool output_rule_read(OutputRule *rule, const SettingsScope *scope, GError **error);

/* Whether a test's entry has any of those keys. */
bool output_rule_is_in(const Node *entry);

bool output_rule_is_set(const OutputRule *rule);

/* What to show as the expected output. */
char *output_rule_describe(const OutputRule *rule);

/*
 * The pattern that finds one of `contains`. Any white space fits its white space, and it is not
 * found within a longer word or number: not "valid" in "invalid", nor "42" in "-42" or "42.5".
 */
char *output_rule_pattern_for(const char *text);
