/*
 * What an author may see of a verdict, by the problem's `reveal`. Everything that is meant for
 * authors gets its words here. No text that a program printed on a secret test is among them.
 */
#pragma once

#include "engine/verdict.h"

/* Whether the test's name, description, hint and result may be shown. See test_shows_data. */
bool reveal_shows_name(const Problem *problem, const Test *test);

/* What the test is called wherever a person reads of it: its description, or else its name. */
const char *reveal_title(const Test *test);

/* How the test went, without its name; "" if it passed. Only for a test whose name is shown. */
char *reveal_outcome(const Problem *problem, const TestVerdict *listed);

/* The first difference or the program's standard error, or NULL. */
char *reveal_evidence(const Problem *problem, const TestVerdict *listed);

/* In place of the verdict's message. */
char *reveal_message(const Verdict *verdict);
