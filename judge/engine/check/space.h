/* The white space that separates tokens. Unlike g_ascii_isspace, it includes the vertical tab. */
#pragma once

#include <stdbool.h>

static inline bool space_is(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}
