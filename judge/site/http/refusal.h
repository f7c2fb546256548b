/* Why a request is turned down: an error whose code is the HTTP status. */
#pragma once

#include "base/error.h"

#define REFUSAL refusal_quark()

typedef enum {
    REFUSED_BAD_REQUEST = 400,
    REFUSED_UNAUTHORIZED = 401,
    REFUSED_FORBIDDEN = 403,
    REFUSED_NOT_FOUND = 404,
    REFUSED_METHOD = 405,
    REFUSED_CONFLICT = 409,
    REFUSED_TOO_LARGE = 413,
    REFUSED_TOO_MANY_REQUESTS = 429,
    REFUSED_UNAVAILABLE = 503,
} RefusalStatus;

GQuark refusal_quark(void);

/* Sets `error` and returns false. */
bool refusal_set(GError **error, RefusalStatus status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The status for an error of any domain. */
RefusalStatus refusal_status(const GError *error);

/* For when a function gave NULL: the same, unless that was a failure, which is then kept. */
bool refusal_set_unless_failed(GError **error, RefusalStatus status, const char *message);
