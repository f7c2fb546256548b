#include "base/date_time.h"
#include "tests/support/saved_file.h"

TestSuite(date_time, .timeout = 30);

static void expect_time(const char *text, DateOrder order, const char *utc)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier("CET-1CEST,M3.5.0,M10.5.0/3");
    g_autoptr(GDateTime) expected = g_date_time_new_from_iso8601(utc, NULL);
    g_autoptr(GError) error = NULL;
    gint64 time = 0;
    cr_assert(date_time_parse(text, zone, order, true, &time, &error), "%s", error->message);
    cr_expect_eq(time, g_date_time_to_unix(expected), "%s", text);
}

static void expect_refused(const char *text, const char *words)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier("CET-1CEST,M3.5.0,M10.5.0/3");
    g_autoptr(GError) error = NULL;
    gint64 time = 0;
    cr_expect_not(date_time_parse(text, zone, ORDER_UNKNOWN, false, &time, &error), "%s", text);
    expect_input_error(error, words);
}

Test(date_time, every_spelling_is_the_same_moment)
{
    const char *spellings[] = {
        "2026-03-01 23:59",
        "2026-03-01T23:59:00.000",
        "2026/03/01  23:59",
        "2026-03-01-23-59-00",
        "2026-03-01T22:59:00Z",
        "2026-03-01 22:59:00 UTC",
        "2026-03-01T17:59-05:00",
        "2026-03-02 04:29:00 +0530",
        "2026-03-01 23:59 CET",
        "1 March 2026, 11:59 PM",
        "Sunday, 1 March 2026, 11:59 PM",
        "Mar 1, 2026 11:59pm",
        "Sun, March 1st, 2026 at 11:59 p.m.",
        "1-Mar-26 23:59",
        "Mar 1, 2026, 11:59\u202fPM",
        "Sonntag, 1. März 2026, 23:59",
        "domingo, 1 de marzo de 2026, 23:59",
        "dimanche 1 mars 2026, 23:59",
    };
    for (size_t at = 0; at < G_N_ELEMENTS(spellings); at++) {
        expect_time(spellings[at], ORDER_UNKNOWN, "2026-03-01T22:59:00Z");
    }
}

Test(date_time, twelve_is_midnight_or_noon)
{
    expect_time("1 March 2026 12:05 AM", ORDER_UNKNOWN, "2026-02-28T23:05:00Z");
    expect_time("1 March 2026 12pm", ORDER_UNKNOWN, "2026-03-01T11:00:00Z");
    expect_time("2026-03-01 24:00", ORDER_UNKNOWN, "2026-03-01T23:00:00Z");
}

Test(date_time, the_order_of_day_and_month_is_never_guessed)
{
    expect_time("01.03.2026 23:59", ORDER_DAY_FIRST, "2026-03-01T22:59:00Z");
    expect_time("3/1/26 23:59", ORDER_MONTH_FIRST, "2026-03-01T22:59:00Z");
    expect_time("13/03/2026 23:59", ORDER_UNKNOWN, "2026-03-13T22:59:00Z");
    expect_time("3/3/2026 23:59", ORDER_UNKNOWN, "2026-03-03T22:59:00Z");
    expect_refused("3/1/26 23:59", "\"3/1/26 23:59\" could have the day or the month first");
    cr_expect_eq(date_time_order("13.03.2026 10:00"), ORDER_DAY_FIRST);
    cr_expect_eq(date_time_order("3/13/26"), ORDER_MONTH_FIRST);
    cr_expect_eq(date_time_order("2026-03-13"), ORDER_UNKNOWN);
}

Test(date_time, a_date_alone_is_its_last_second_where_that_suffices)
{
    expect_time("2026-03-01", ORDER_UNKNOWN, "2026-03-01T22:59:59Z");
    expect_time("2026-03-29", ORDER_UNKNOWN, "2026-03-29T21:59:59Z");
    expect_refused("2026-03-01", "has no time of day");
}

Test(date_time, a_repeated_hour_is_its_first_and_a_skipped_one_is_refused)
{
    expect_time("2026-10-25 02:30", ORDER_UNKNOWN, "2026-10-25T00:30:00Z");
    expect_time("2026-10-25 02:30 CET", ORDER_UNKNOWN, "2026-10-25T01:30:00Z");
    expect_refused("2026-03-29 02:30", "the clocks skip it");
}

Test(date_time, nonsense_is_refused_with_its_cause)
{
    expect_refused("2026-02-30 10:00", "not a day of the calendar");
    expect_refused("1 Smarch 2026 10:00", "not a day of the calendar");
    expect_refused("2026-03-01 25:00", "no clock shows");
    expect_refused("2026-03-01 13:00 AM", "no clock shows");
    expect_refused("2026-03-01 10:00 PST", "names a zone other than");
    expect_refused("2026-03-01 10:00 +25:00", "no time zone has");
    expect_refused("46082.99", "is not a date and time");
    expect_refused("\xff", "is not a date and time");
}
