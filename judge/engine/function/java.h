/* Functions in Java. */
#pragma once

#include "engine/function/function_language.h"

extern const FunctionLanguage JAVA_FUNCTIONS;
