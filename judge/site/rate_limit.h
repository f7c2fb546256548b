/* Limits on how often one team, or one address, may do a thing within a minute. Thread-safe. */
#pragma once

#include "base/error.h"

typedef struct RateLimits RateLimits;

RateLimits *rate_limit_new(void);
void rate_limit_free(RateLimits *limits);

/* Counts one more of `what` ("submissions") for `who`, or refuses if there have been `limit`. */
bool rate_limit_take(RateLimits *limits, const char *what, const char *who, unsigned limit,
                     GError **error);

/* Refuses as rate_limit_take does, and counts nothing. */
bool rate_limit_check(RateLimits *limits, const char *what, const char *who, unsigned limit,
                      GError **error);

/* Undoes the last rate_limit_take. */
void rate_limit_give_back(RateLimits *limits, const char *what, const char *who);

/* Frees what is too old to matter. */
void rate_limit_sweep(RateLimits *limits);
