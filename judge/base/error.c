#include "base/error.h"

#include <errno.h>

GQuark judge_error_quark(void)
{
    return g_quark_from_static_string("judge-error");
}

G_GNUC_PRINTF(3, 0)
static void set_error(GError **error, JudgeError code, const char *format, va_list arguments)
{
    g_propagate_error(error, g_error_new_valist(JUDGE_ERROR, code, format, arguments));
}

bool error_input(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, JUDGE_ERROR_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool error_source(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, JUDGE_ERROR_SOURCE, format, arguments);
    va_end(arguments);
    return false;
}

bool error_system(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, JUDGE_ERROR_SYSTEM, format, arguments);
    va_end(arguments);
    return false;
}

bool error_errno(GError **error, JudgeError code, const char *format, ...)
{
    const char *cause = g_strerror(errno);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, JUDGE_ERROR, code, "%s: %s", what, cause);
    return false;
}

bool error_is_users(const GError *error)
{
    return error->domain == JUDGE_ERROR && error->code != JUDGE_ERROR_SYSTEM;
}

void error_replace(GError **error, const char *text, const char *shown)
{
    GString *message = g_string_new((*error)->message);
    g_string_replace(message, text, shown, 0);
    g_free((*error)->message);
    (*error)->message = g_string_free(message, FALSE);
}
