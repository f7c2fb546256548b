/* The settings of the default output comparison, as a problem package states them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A comparison of whole texts in place of the usual one: see check/text_equality.h. */
typedef enum { EQUALITY_NONE, EQUALITY_TRIMMED, EQUALITY_NEAR } Equality;

/* Zeroed options have tolerances of 0, under which "1.0" equals "1": parse NULL for defaults. */
typedef struct {
    bool case_sensitive;
    bool space_change_sensitive;
    double absolute_tolerance; /* negative: not set */
    double relative_tolerance; /* negative: not set */

    /* These are not Kattis flags. */
    const struct Pattern *ignore; /* this and the next: see check/output_filter.h */
    bool numbers_only;
    bool line_sensitive;  /* see check/layout.h */
    bool ignores_prompts; /* see runner/terminal_rerun.h */
    Equality equality;
} CompareOptions;

/*
 * Sets `options` to the defaults and then applies the Kattis `flags` (NULL-terminated; may be
 * NULL). A later flag overrides an earlier one, as legacy packages need. Fails with
 * JUDGE_ERROR_INPUT on an unknown flag, or a missing, malformed or negative tolerance.
 */
bool compare_options_parse(CompareOptions *options, const char *const *flags, GError **error);
