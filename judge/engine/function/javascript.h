/* Functions in JavaScript and TypeScript. */
#pragma once

#include "engine/function/function_language.h"

extern const FunctionLanguage JAVASCRIPT_FUNCTIONS;
extern const FunctionLanguage TYPESCRIPT_FUNCTIONS;
