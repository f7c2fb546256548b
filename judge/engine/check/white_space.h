/* The white space that separates tokens. Unlike g_ascii_isspace, it includes the vertical tab. */
#pragma once

#include <stdbool.h>

static inline bool is_white_space(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}
