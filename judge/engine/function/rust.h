/* Functions in Rust. */
#pragma once

#include "engine/function/function_language.h"

extern const FunctionLanguage RUST_FUNCTIONS;
