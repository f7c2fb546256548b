/*
 * Words such as "nums.length=1..1000" that narrow a description, for a group's bounds or for a test
 * that is drawn from it. docs/descriptions.md lists them. Failures are JUDGE_ERROR_INPUT.
 */
#pragma once

#include "problem/description/values.h"

typedef struct Narrowing Narrowing;

/* `description` must outlive it. */
Narrowing *narrowing_new(const Description *description);
void narrowing_free(Narrowing *narrowing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Narrowing, narrowing_free)

/* Either list may be NULL. Only the second kind may also say how an input is drawn. */
bool narrowing_add_bounds(Narrowing *narrowing, char *const *words, GError **error);
bool narrowing_add_draw(Narrowing *narrowing, char *const *words, GError **error);

/* Whether an input that fits the whole description is within the narrower bounds. */
bool narrowing_check(const Narrowing *narrowing, GBytes *input, GError **error);

/* As a test's input, yet to be validated. Fails if a link leaves no value within the bounds. */
GBytes *narrowing_draw(const Narrowing *narrowing, guint32 seed, GError **error);
