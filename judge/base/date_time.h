/* Dates and times as people and spreadsheets write them. */
#pragma once

#include "base/yaml/node.h"

/* Which of the first two numbers of 01/02/2026 is the day. */
typedef enum { ORDER_UNKNOWN, ORDER_DAY_FIRST, ORDER_MONTH_FIRST } DateOrder;

/*
 * Reads a date and a time of day, in `zone` unless it names an offset, as Unix seconds. A date
 * alone is the last second of that day if `date_suffices`, and otherwise an error. Fails with
 * JUDGE_ERROR_INPUT and the cause, also where the order of day and month is not clear.
 */
bool date_time_parse(const char *text, GTimeZone *zone, DateOrder order, bool date_suffices,
                     gint64 *time, GError **error);

/* The order that `text` proves, as 13/02/2026 does; ORDER_UNKNOWN if it proves none. */
DateOrder date_time_order(const char *text);

#define TIME_ZONE_RULE "a name such as America/New_York, or an offset such as +02:00"

/* NULL if `name` is neither. */
GTimeZone *date_time_find_zone(const char *name);

/* `time` is in Unix seconds, and `format` is as for g_date_time_format. */
char *date_time_format(gint64 time, GTimeZone *zone, const char *format);

/* The zone that `map` gives as its `timezone`, or else UTC. Fails with the file and the line. */
GTimeZone *date_time_read_zone(const Node *map, GError **error);
