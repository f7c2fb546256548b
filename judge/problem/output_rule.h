/* What a test may ask of the output, in place of a match with an answer. */
#pragma once

#include "base/pattern.h"
#include "problem/formats/settings_scope.h"

/* For standard output with LF for each CRLF and no white space at its ends. At most one is set. */
typedef struct {
    char *equals;
    char *includes;
    char *matches; /* a pattern, whose ^ and $ match only at those ends */
} TrimmedRule;

/* Lists that are not set are NULL. */
typedef struct {
    GStrv contains; /* texts, each as whole words */
    GStrv regex;
    bool any_output;
    TrimmedRule trimmed;
} OutputRule;

void output_rule_clear(OutputRule *rule);

/* Reads `contains`, `regex`, `any_output` and `trimmed_output`. Fails with JUDGE_ERROR_INPUT. */
bool output_rule_read(OutputRule *rule, const SettingsScope *scope, GError **error);

/* Whether a test's entry has any of those keys. */
bool output_rule_is_in(const Node *entry);

bool output_rule_is_set(const OutputRule *rule);
bool output_rule_is_trimmed(const OutputRule *rule);

/* What to show as the expected output. */
char *output_rule_describe(const OutputRule *rule);

/*
 * The pattern that finds one of `contains`. Any white space fits its white space, and it is not
 * found within a longer word or number: not "valid" in "invalid", nor "42" in "-42" or "42.5".
 */
char *output_rule_pattern_for(const char *text);
