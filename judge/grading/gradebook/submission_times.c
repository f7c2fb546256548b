#include "grading/gradebook/submission_times.h"

#include "grading/gradebook/person_rows.h"

#define DATE_HEADERS "submission date|date submitted|attempt date|date"
#define CLOCK_HEADERS "submission time|time submitted|time"
#define MOMENT_HEADERS \
    "submitted|submitted at|submitted on|last modified (submission)|handed in|timestamp|datetime"

typedef struct {
    PersonRows rows;
    int date;
    int clock; /* NO_COLUMN unless the time of day has a column of its own */
    DateOrder order;
    GTimeZone *zone;
} TimesFile;

static int find_date_column(const CsvRow *header)
{
    return columns_find(header, MOMENT_HEADERS "|" DATE_HEADERS "|" CLOCK_HEADERS);
}

static int rate_times(const CsvRow *row, G_GNUC_UNUSED const CsvRow *next)
{
    if (find_date_column(row) < 0) {
        return 0;
    }
    PersonColumns people = columns_find_people(row);
    return columns_count_people(&people) + (columns_find_group(row) >= 0);
}

static bool add_time(const TimesFile *file, const CsvRow *row, GArray *times, GError **error)
{
    const PersonRows *rows = &file->rows;
    g_autofree char *date = csv_row_text(row, file->date);
    g_autofree char *clock = csv_row_text(row, file->clock);
    if (!columns_check_id(rows->table, row, rows->people.ids[0], error)) {
        return false;
    }
    SubmissionTime submitted = {.person = person_rows_find(rows, row)};
    if (submitted.person == PERSON_UNKNOWN || columns_is_never(date)) {
        return true;
    }
    if (submitted.person < 0) {
        return person_rows_fail(rows, row, submitted.person, error);
    }
    g_autofree char *text = g_strstrip(g_strjoin(" ", date, clock, NULL));
    g_autoptr(GError) cause = NULL;
    if (!date_time_parse(text, file->zone, file->order, false, &submitted.time, &cause)) {
        return csv_table_fail(rows->table, row, error, "%s", cause->message);
    }
    g_array_append_val(times, submitted);
    return true;
}

GArray *submission_times_read(const char *path, const PersonDirectory *directory, GTimeZone *zone,
                              GError **error)
{
    g_autoptr(CsvTable) table = csv_table_read(
        path, rate_times, "a column \"id\" or \"name\", and a column \"submitted\"", error);
    if (!table) {
        return NULL;
    }
    TimesFile file = {
        .rows = {table, directory, columns_find_people(table->header),
                 columns_find_group(table->header)},
        .date = find_date_column(table->header),
        .clock = NO_COLUMN,
        .zone = zone,
    };
    if (columns_is_named(table->header, file.date, DATE_HEADERS)) {
        file.clock = columns_find(table->header, CLOCK_HEADERS);
    }
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(SubmissionTime));
    if (!columns_check_single(table, file.date, error) ||
        !columns_date_order(table, file.date, &file.order, error)) {
        return NULL;
    }
    for (guint at = 0; at < table->rows->len; at++) {
        if (!add_time(&file, table->rows->pdata[at], times, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&times);
}
