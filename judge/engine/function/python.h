/* Functions in Python and PyPy. */
#pragma once

#include "engine/function/function_language.h"

extern const FunctionLanguage PYTHON_FUNCTIONS;
