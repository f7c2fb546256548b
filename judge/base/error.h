/*
 * The one error convention. A call that can fail takes a GError ** last and returns false or
 * NULL. The message names the thing, the cause and the way out; callers add context on the way
 * up with g_prefix_error. The code says whose fault it is, which decides the exit status.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define JUDGE_ERROR judge_error_quark()

typedef enum {
    JUDGE_ERROR_INPUT,  /* a bad flag, problem or file: the user can mend it */
    JUDGE_ERROR_SOURCE, /* a source that cannot be compiled: its author can mend it */
    JUDGE_ERROR_SYSTEM, /* the judge or the machine failed */
} JudgeError;

GQuark judge_error_quark(void);

/* Each sets `error` and returns false, so that a failing path is one statement. */
bool error_input(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool error_source(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool error_system(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As above, with ": " and the words for errno appended. */
bool error_errno(GError **error, JudgeError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Puts `shown` wherever the message has `text`, such as the path of a working copy. */
void error_replace(GError **error, const char *text, const char *shown);

/* Whether the user can mend `error`. Errors of other domains count as the judge's own. */
bool error_is_users(const GError *error);
