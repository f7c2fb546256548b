/* The body of judge_call for a class: it makes the object, and then reads and makes each call. */
#pragma once

#include "engine/function/function_language.h"

/* Each member has passed c_call_write. */
char *c_class_write(const FunctionCall *call, bool is_cpp);
