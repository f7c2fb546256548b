/* A type as it is written in Go or in Rust, for the checks of declared_type.h. */
#pragma once

#include "engine/function/declared_type.h"

/*
 * `range` holds the type alone, and is empty for a function without a result. `wanted` tells a
 * byte that is a character from one that is a number.
 */
DeclaredType go_type_read(const Outline *outline, TokenRange range, const ValueType *wanted);
DeclaredType rust_type_read(const Outline *outline, TokenRange range);
