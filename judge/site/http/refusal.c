#include "site/http/refusal.h"

G_DEFINE_QUARK(refusal, refusal)

bool refusal_set(GError **error, RefusalStatus status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(REFUSAL, (int)status, format, arguments));
    va_end(arguments);
    return false;
}

RefusalStatus refusal_status(const GError *error)
{
    if (error->domain == REFUSAL) {
        return error->code;
    }
    return error_is_users(error) ? REFUSED_BAD_REQUEST : REFUSED_UNAVAILABLE;
}

bool refusal_set_unless_failed(GError **error, RefusalStatus status, const char *message)
{
    return *error ? false : refusal_set(error, status, "%s", message);
}
