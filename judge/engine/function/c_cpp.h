/* Functions in C and C++. */
#pragma once

#include "engine/function/function_language.h"

extern const FunctionLanguage C_FUNCTIONS;
extern const FunctionLanguage CPP_FUNCTIONS;
