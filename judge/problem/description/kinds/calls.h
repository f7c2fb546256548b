/* The calls to an object: their number, and then a line for each with its method and arguments. */
#pragma once

#include "problem/description/kinds/operations.h"

extern const ValueOperations CALLS_OPERATIONS;

/* Those of one call, which is the element of the above. It has only what a container asks for. */
extern const ValueOperations CALL_OPERATIONS;

/* "put(1, 2)" */
void calls_show_one(const char *name, const GArray *parameters, const InputValue *arguments,
                    GString *text);
