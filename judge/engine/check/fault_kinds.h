/* The faults that the judge can put into plain words. */
#pragma once

#include <stdbool.h>

#define FAULT_STACK_OVERFLOW "stack overflow"
#define FAULT_UNINITIALISED "uninitialised read"

typedef struct {
    const char *kind;    /* for a report that has no name of its own */
    const char *names;   /* of the exceptions that mean this, between spaces */
    const char *pattern; /* or what the report's text has in it */
    const char *words;
} FaultKind;

/* `name` is the exception's, or "". NULL if it is none of them. */
const FaultKind *fault_kinds_find(const char *name, const char *detail);

/* Whether `name` is a kind, or an exception's name, from the table. */
bool fault_kinds_has_name(const char *name);

bool fault_kinds_is_recursion(const char *name, const char *detail);
