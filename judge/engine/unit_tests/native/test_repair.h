/*
 * Taking out of a suite what does not compile with an author's code. The body of a function becomes
 * a call that fails the test which reaches it. Any other declaration is left out, and what uses it
 * then has an error of its own.
 */
#pragma once

#include "base/bundle.h"

typedef struct {
    Bundle *tests;      /* as repaired so far */
    GHashTable *causes; /* a word of a declaration that was left out -> the name that it lacked */
    char *loss;         /* "NAME\nMESSAGE" if whole tests may have been left out; otherwise NULL */
    bool has_changed;
} TestRepair;

TestRepair test_repair_start(const Bundle *tests);
void test_repair_clear(TestRepair *repair);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestRepair, test_repair_clear)

/* Answers the errors of a compiler's `log`. Returns whether it changed anything. */
bool test_repair_apply(TestRepair *repair, const char *log);

/* `text` as a string in C, with its quotes. */
char *test_repair_quote(const char *text);
