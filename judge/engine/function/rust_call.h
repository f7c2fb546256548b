/* Checks a Rust function's signature, and writes the main that calls it. */
#pragma once

#include "engine/function/function_language.h"

/* As FunctionLanguage's check. */
bool rust_call_check(const FunctionCall *call, GError **error);

/* The text of judge_driver.rs, for a call that has passed the check. */
GString *rust_call_write(const FunctionCall *call);

/* Whether the parameter at `index` is the one that a void function changes. */
bool rust_call_changes(const Description *description, size_t index);
