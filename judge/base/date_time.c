#include "base/date_time.h"

#include "base/pattern.h"
#include "base/text.h"
#include "base/yaml/setting.h"

#define WRITE_ISO "write it like 2026-03-01 23:59"

#define WEEKDAY "^(?:\\p{L}[\\p{L}-]*\\.?,? )??"
#define DAY "(?<day>\\d\\d?)(?:st|nd|rd|th|er)?"
#define MONTH "(?<month>\\p{L}{3,})\\.?"
#define YEAR "(?<year>\\d{4}|\\d\\d)"
#define CLOCK                                                                             \
    "(?<hour>\\d\\d?)(?:[-:.h](?<minute>\\d\\d)(?:[-:.](?<second>\\d\\d)(?:[.,]\\d+)?)?|" \
    "(?= ?[ap]\\.? ?m))(?: ?(?<half>[ap])\\.? ?m\\.?| uhr)?"
#define ZONE                                                                        \
    "(?: ?(?:utc|gmt)?(?<sign>[+-])(?<hours>\\d\\d?)(?::?(?<minutes>[0-5]\\d))?| ?" \
    "(?<zone>[a-z]{1,5}))?"
#define TIME "(?:(?:[t_-]|,? (?:at |um |à |a las |- )?|,)" CLOCK ZONE ")?$"

static const char *const SPELLINGS[] = {
    WEEKDAY "(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.]" DAY TIME,
    WEEKDAY "(?<left>\\d\\d?)[-/.] ?(?<right>\\d\\d?)[-/.] ?" YEAR TIME,
    WEEKDAY DAY "\\.?[ /-]?(?:de |of )?" MONTH ",?[ /-]?(?:de )?" YEAR TIME,
    WEEKDAY MONTH " " DAY ",? " YEAR TIME,
};

/* English, German, Spanish, French, Italian, Portuguese and Dutch, without their accents. */
static const char *const MONTH_NAMES[] = {
    " january januar janner enero janvier gennaio janeiro januari",
    " february februar febrero fevrier febbraio fevereiro februari",
    " march marz mrz marzo mars marco maart mrt",
    " april abril avril aprile",
    " may mai mayo maggio maio mei",
    " june juni junio juin giugno junho",
    " july juli julio juillet luglio julho",
    " august agosto aout augustus",
    " september septiembre setiembre septembre settembre setembro",
    " october oktober octubre octobre ottobre outubro",
    " november noviembre novembre novembro",
    " december dezember diciembre decembre dicembre dezembro",
};

enum { DAY_SECONDS = 24 * 60 * 60, MAX_TEXT_BYTES = 200, MAX_OFFSET_HOURS = 14 };

/* Compiled once, since a class has thousands of times. */
static Pattern *spelling(size_t index)
{
    static Pattern *compiled[G_N_ELEMENTS(SPELLINGS)];
    if (g_once_init_enter(&compiled[index])) {
        g_once_init_leave(&compiled[index], pattern_compile(SPELLINGS[index], 0, NULL));
    }
    return compiled[index];
}

/* In lower case and with single plain spaces: locales put a narrow one before PM. */
static char *tidy(const char *text)
{
    if (strlen(text) > MAX_TEXT_BYTES || !g_utf8_validate(text, -1, NULL)) {
        return g_strdup("");
    }
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    GString *tidied = g_string_new(NULL);
    for (const char *at = g_strstrip(plain); *at; at = g_utf8_next_char(at)) {
        if (!g_ascii_isspace(at[0]) || !g_ascii_isspace(at[1])) {
            gunichar character = g_ascii_isspace(*at) ? ' ' : g_utf8_get_char(at);
            g_string_append_unichar(tidied, g_unichar_tolower(character));
        }
    }
    return g_string_free(tidied, false);
}

/* The result points into `tidied`. */
static PatternMatch *match_spelling(const char *tidied)
{
    for (size_t at = 0; at < G_N_ELEMENTS(SPELLINGS); at++) {
        g_autoptr(PatternMatch) match = pattern_find(spelling(at), tidied, -1);
        if (match) {
            return g_steal_pointer(&match);
        }
    }
    return NULL;
}

static char *part(const PatternMatch *match, const char *name)
{
    char *text = pattern_match_named(match, name);
    return text ? text : g_strdup("");
}

/* -1 for a part that is not there. */
static int number(const PatternMatch *match, const char *name)
{
    g_autofree char *text = part(match, name);
    return g_ascii_isdigit(*text) ? (int)g_ascii_strtoll(text, NULL, 10) : -1;
}

/* 0 unless the name is, or begins, that of exactly one month. */
static int month_of(const PatternMatch *match)
{
    g_autofree char *name = part(match, "month");
    if (g_ascii_isdigit(*name)) {
        return number(match, "month");
    }
    g_autofree char *plain = g_str_to_ascii(name, "C");
    g_autofree char *start = g_strconcat(" ", plain, NULL);
    int month = 0;
    int count = 0;
    for (int at = 0; at < (int)G_N_ELEMENTS(MONTH_NAMES); at++) {
        if (strstr(MONTH_NAMES[at], start)) {
            month = at + 1;
            count++;
        }
    }
    return count == 1 ? month : 0;
}

static DateOrder proven_order(const PatternMatch *match)
{
    bool left_is_day = number(match, "left") > 12;
    if (left_is_day == (number(match, "right") > 12)) {
        return ORDER_UNKNOWN;
    }
    return left_is_day ? ORDER_DAY_FIRST : ORDER_MONTH_FIRST;
}

DateOrder date_time_order(const char *text)
{
    g_autofree char *tidied = tidy(text);
    g_autoptr(PatternMatch) match = match_spelling(tidied);
    return match ? proven_order(match) : ORDER_UNKNOWN;
}

/* Midnight of the date, counted as if it were in UTC. */
static bool read_date(const PatternMatch *match, DateOrder order, gint64 *seconds, GError **error)
{
    int left = number(match, "left");
    int right = number(match, "right");
    int day = number(match, "day");
    int month = left < 0 ? month_of(match) : 0;
    if (left >= 0) {
        if (order == ORDER_UNKNOWN) {
            order = proven_order(match);
        }
        if (order == ORDER_UNKNOWN && left != right && left <= 12) {
            return error_input(error, "could have the day or the month first; " WRITE_ISO);
        }
        day = order == ORDER_DAY_FIRST ? left : right;
        month = order == ORDER_DAY_FIRST ? right : left;
    }
    int year = number(match, "year");
    g_autoptr(GDateTime) date =
        g_date_time_new_utc(year < 100 ? 2000 + year : year, month, day, 0, 0, 0);
    if (!date) {
        return error_input(error, "is not a day of the calendar; " WRITE_ISO);
    }
    *seconds = g_date_time_to_unix(date);
    return true;
}

static bool add_clock(const PatternMatch *match, gint64 *seconds, GError **error)
{
    g_autofree char *half = part(match, "half");
    int hour = number(match, "hour");
    int minute = MAX(number(match, "minute"), 0);
    int second = MAX(number(match, "second"), 0);
    bool fits = minute < 60 && second < 60 && (!*half || hour <= 12);
    if (*half) {
        hour = hour % 12 + (*half == 'p' ? 12 : 0);
    }
    int clock = hour * 3600 + minute * 60 + second;
    if (!fits || clock > DAY_SECONDS) {
        return error_input(error, "has a time that no clock shows; " WRITE_ISO);
    }
    *seconds += clock;
    return true;
}

static bool apply_offset(const PatternMatch *match, gint64 local, gint64 *time, GError **error)
{
    g_autofree char *sign = part(match, "sign");
    int hours = number(match, "hours");
    if (hours > MAX_OFFSET_HOURS) {
        return error_input(error, "has an offset that no time zone has; write one like +01:00");
    }
    int offset = hours * 3600 + MAX(number(match, "minutes"), 0) * 60;
    *time = *sign == '-' ? local + offset : local - offset;
    return true;
}

static int interval_at(GTimeZone *zone, gint64 time)
{
    return g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, time);
}

/*
 * Tries the offsets of the day before and the day after. In the hour that a clock change repeats
 * both fit, and `latest` chooses, unless an abbreviation such as CET does.
 */
static bool apply_zone(GTimeZone *zone, const char *abbreviation, bool latest, gint64 local,
                       gint64 *time, GError **error)
{
    for (int step = 0; step < 2; step++) {
        bool tries_day_after = step == 0 ? latest : !latest;
        gint64 near = tries_day_after ? local + DAY_SECONDS : local - DAY_SECONDS;
        int offset = g_time_zone_get_offset(zone, interval_at(zone, near));
        int interval = interval_at(zone, local - offset);
        const char *actual = g_time_zone_get_abbreviation(zone, interval);
        if (g_time_zone_get_offset(zone, interval) == offset &&
            (!*abbreviation || g_ascii_strcasecmp(abbreviation, actual) == 0)) {
            *time = local - offset;
            return true;
        }
    }
    const char *name = g_time_zone_get_identifier(zone);
    if (*abbreviation) {
        return error_input(
            error, "names a zone other than %s on that day; write an offset like +01:00", name);
    }
    return error_input(error,
                       "does not exist in %s, where the clocks skip it; check the time zone, or "
                       "add an offset like +01:00",
                       name);
}

static bool read_date_time(const PatternMatch *match, GTimeZone *zone, DateOrder order,
                           bool date_suffices, gint64 *time, GError **error)
{
    gint64 local = 0;
    if (!read_date(match, order, &local, error)) {
        return false;
    }
    if (number(match, "hour") < 0) {
        if (!date_suffices) {
            return error_input(error, "has no time of day; " WRITE_ISO);
        }
        return apply_zone(zone, "", true, local + DAY_SECONDS - 1, time, error);
    }
    if (!add_clock(match, &local, error)) {
        return false;
    }
    if (number(match, "hours") >= 0) {
        return apply_offset(match, local, time, error);
    }
    g_autofree char *named = part(match, "zone");
    if (g_strv_contains((const char *[]){"z", "utc", "gmt", NULL}, named)) {
        *time = local;
        return true;
    }
    return apply_zone(zone, named, false, local, time, error);
}

bool date_time_parse(const char *text, GTimeZone *zone, DateOrder order, bool date_suffices,
                     gint64 *time, GError **error)
{
    g_autofree char *tidied = tidy(text);
    g_autoptr(PatternMatch) match = match_spelling(tidied);
    if (!match) {
        error_input(error, "is not a date and time; " WRITE_ISO);
    } else if (read_date_time(match, zone, order, date_suffices, time, error)) {
        return true;
    }
    g_autofree char *quoted = text_quote(text, strlen(text), 60);
    g_prefix_error(error, "%s ", quoted);
    return false;
}

GTimeZone *date_time_find_zone(const char *name)
{
    /* GLib would take "UTC+2" by POSIX's rule, as two hours behind. */
    bool is_posix = pattern_matches("^[A-Za-z]+[-+]\\d", 0, name);
    /* It would also open any path, and some files among the zones are not zones. */
    bool is_other_file = *name == '/' || strchr(name, '.') || strcmp(name, "leapseconds") == 0;
    return is_posix || is_other_file ? NULL : g_time_zone_new_identifier(name);
}

GTimeZone *date_time_read_zone(const Node *map, GError **error)
{
    const char *name = "UTC";
    if (!setting_text(map, "timezone", &name, error)) {
        return NULL;
    }
    GTimeZone *zone = date_time_find_zone(name);
    if (!zone) {
        node_mismatch(node_get(map, "timezone"), "timezone", TIME_ZONE_RULE, error);
    }
    return zone;
}

char *date_time_format(gint64 time, GTimeZone *zone, const char *format)
{
    /* GLib has no date outside the years 1 to 9999, and a zone can move one by a day. */
    static const gint64 FIRST = -62135424000;
    static const gint64 LAST = 253402127999;
    g_autoptr(GDateTime) universal = g_date_time_new_from_unix_utc(CLAMP(time, FIRST, LAST));
    g_autoptr(GDateTime) local = g_date_time_to_timezone(universal, zone);
    return g_date_time_format(local, format);
}
