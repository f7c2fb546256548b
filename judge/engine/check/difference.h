/* Puts the first difference between an output and its answer into words. */
#pragma once

#include "engine/check/token_stream.h"

/*
 * Describes, in one line, streams whose cursors are at the first bytes that differ. The caller
 * frees the result with g_free. Reads both files again, so check `read_errno` afterwards.
 */
char *difference_describe(TokenStream *output, TokenStream *answer);
