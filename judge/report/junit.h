/* The JUnit XML that CI services read. Whatever text it is given stays text. */
#pragma once

#include "base/error.h"

typedef enum {
    JUNIT_PASSED,
    JUNIT_FAILED,
    JUNIT_ERROR,
    JUNIT_SKIPPED,
    JUNIT_RESULTS,
} JunitResult;

typedef struct {
    const char *name;
    JunitResult result;
    double seconds;
    const char *message; /* both may be NULL, and are left out of a case that passed */
    const char *detail;
    const char *note; /* for any case; may be NULL */
} JunitCase;

typedef struct Junit Junit;

Junit *junit_new(void);
void junit_free(Junit *junit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Junit, junit_free)

/* Cases go to the suite that was started last. */
void junit_start_suite(Junit *junit, const char *name);
void junit_add_case(Junit *junit, JunitCase added);

/* Replaces the file as a whole. Fails with JUDGE_ERROR_INPUT. */
bool junit_save(Junit *junit, const char *path, GError **error);
