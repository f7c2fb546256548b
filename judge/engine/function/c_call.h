/* The part of a C or C++ driver that depends on how the author declares the function. */
#pragma once

#include "engine/function/function_language.h"

/* The statements that read the input, call the function and print. Fails if it cannot be called. */
char *c_call_write(const FunctionCall *call, bool is_cpp, GError **error);
