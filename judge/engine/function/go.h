/* Functions in Go. */
#pragma once

#include "engine/function/function_language.h"

extern const FunctionLanguage GO_FUNCTIONS;
