#include "site/contest/clics_time.h"

#include "base/pattern.h"

json_t *clics_time_from_moment(gint64 unix_ms)
{
    g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc(unix_ms / 1000);
    if (unix_ms == 0 || !moment) {
        return json_null();
    }
    g_autofree char *seconds = g_date_time_format(moment, "%FT%T");
    return json_sprintf("%s.%03d+00:00", seconds, (int)(unix_ms % 1000));
}

json_t *clics_time_from_span(gint64 span_ms)
{
    gint64 size_ms = ABS(span_ms);
    return json_sprintf("%s%" G_GINT64_FORMAT ":%02d:%02d.%03d", span_ms < 0 ? "-" : "",
                        size_ms / 3600000, (int)(size_ms / 60000 % 60), (int)(size_ms / 1000 % 60),
                        (int)(size_ms % 1000));
}

bool clics_time_parse_moment(const char *text, gint64 *unix_ms)
{
    g_autoptr(GDateTime) moment = text ? g_date_time_new_from_iso8601(text, NULL) : NULL;
    if (moment) {
        *unix_ms =
            g_date_time_to_unix(moment) * 1000 + (g_date_time_get_microsecond(moment) + 500) / 1000;
    }
    return moment != NULL;
}

bool clics_time_parse_span(const char *text, gint64 *span_ms)
{
    if (!text || !pattern_matches("\\A-?\\d{1,6}:[0-5]\\d:[0-5]\\d(\\.\\d+)?\\z", 0, text)) {
        return false;
    }
    char *rest = NULL;
    gint64 hours = g_ascii_strtoll(text + (*text == '-'), &rest, 10);
    gint64 minutes = hours * 60 + g_ascii_strtoll(rest + 1, &rest, 10);
    gint64 size_ms = minutes * 60000 + (gint64)(g_ascii_strtod(rest + 1, NULL) * 1000 + 1e-6);
    *span_ms = *text == '-' ? -size_ms : size_ms;
    return true;
}
