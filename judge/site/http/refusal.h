/* Why a request is turned down: an error whose code is the HTTP status. */
#pragma once

#include "base/error.h"

#define REFUSAL refusal_quark()

typedef enum {
    REFUSED_BAD = 400,
    REFUSED_ANONYMOUS = 401,
    REFUSED_FORBIDDEN = 403,
    REFUSED_ABSENT = 404,
    REFUSED_METHOD = 405,
    REFUSED_CONFLICT = 409,
    REFUSED_LARGE = 413,
    REFUSED_RATE = 429,
    REFUSED_UNAVAILABLE = 503,
} Refusal;

GQuark refusal_quark(void);

/* Sets `error` and returns false. */
bool refuse(GError **error, Refusal status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The status for an error of any domain. */
Refusal refusal_status(const GError *error);
