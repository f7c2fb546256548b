/*
 * What comes from a course platform. A part named "name" is a file's name in a download, "date" is
 * a date, and "sheet", "overrides" and "times" are CSV files.
 */
#include "base/date_time.h"
#include "grading/downloads/platform_file_name.h"
#include "grading/gradebook/overrides.h"
#include "grading/gradebook/sheet.h"
#include "grading/gradebook/student_groups.h"
#include "grading/gradebook/submission_times.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>

static const Person PEOPLE[] = {{"101", "Ada Lovelace"}, {"ben", "okriben"}, {"", "Cléo Ng"}};
static const char *const PROBLEMS[] = {"sum", "sort", NULL};

static void read_name(const char *name)
{
    if (!*name || strchr(name, '/')) {
        return;
    }
    for (Platform platform = PLATFORM_NONE; platform < PLATFORM_COUNT; platform++) {
        for (int is_folder = false; is_folder <= true; is_folder++) {
            g_auto(PlatformFileName) parsed = {0};
            if (platform_file_name_read(platform, name, is_folder, &parsed)) {
                g_assert(parsed.id && parsed.name && parsed.stamp && parsed.feedback_prefix);
                g_assert(g_str_has_suffix(name, parsed.file));
                g_autofree char *first = platform_file_name_original(parsed.file);
                g_assert(strlen(first) <= strlen(parsed.file));
                g_autofree char *folded = person_fold(parsed.name);
                fuzz_check_utf8(folded);
            }
        }
    }
}

static void read_date(const char *text, GTimeZone *zone)
{
    g_autoptr(GError) error = NULL;
    gint64 time = 0;
    bool parsed = date_time_parse(text, zone, date_time_order(text), true, &time, &error);
    fuzz_check_users_outcome(parsed, error);
}

static void fill_sheet(Sheet *sheet, GTimeZone *zone)
{
    g_autofree int *rows = sheet_match(sheet, PEOPLE, G_N_ELEMENTS(PEOPLE));
    for (size_t index = 0; index < G_N_ELEMENTS(PEOPLE); index++) {
        g_assert(rows[index] < (int)sheet_count(sheet));
    }
    for (size_t row = 0; row < sheet_count(sheet); row++) {
        g_autoptr(GError) error = NULL;
        gint64 time = 0;
        bool is_read = sheet_submitted(sheet, row, zone, &time, &error);
        fuzz_check_users_outcome(is_read, error);
        sheet_set_mark(sheet, row, 2, 3, "=a<b\n");
    }
    g_autoptr(GBytes) written = sheet_write(sheet);
    g_assert(g_utf8_validate_len(g_bytes_get_data(written, NULL), g_bytes_get_size(written), NULL));
}

static void read_groups(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Sheet) roster = sheet_read(path, NULL, NULL, &error);
    g_autoptr(StudentGroups) groups = roster ? student_groups_read(path, roster, &error) : NULL;
    fuzz_check_users_outcome(groups, error);
    for (size_t index = 0; groups && index < groups->list->len; index++) {
        const StudentGroup *group = groups->list->pdata[index];
        g_assert(group->rows->len > 0 &&
                 groups->by_row[g_array_index(group->rows, int, 0)] == group);
    }
}

static void read_table(const char *kind, const char *path, GTimeZone *zone)
{
    g_autoptr(GError) error = NULL;
    if (strcmp(kind, "sheet") == 0) {
        g_autoptr(Sheet) sheet = sheet_read(path, "Lab 1", NULL, &error);
        fuzz_check_users_outcome(sheet, error);
        if (sheet) {
            fill_sheet(sheet, zone);
        }
        read_groups(path);
        return;
    }
    g_autoptr(PersonDirectory) directory = person_directory_new();
    for (size_t index = 0; index < G_N_ELEMENTS(PEOPLE); index++) {
        person_directory_add(directory, PEOPLE[index], (int)index);
    }
    bool is_times = strcmp(kind, "times") == 0;
    g_autoptr(GArray) list = is_times ? submission_times_read(path, directory, zone, &error)
                                      : overrides_read(path, directory, PROBLEMS, &error);
    fuzz_check_users_outcome(list, error);
    for (size_t index = 0; list && !is_times && index < list->len; index++) {
        const Override *override = &g_array_index(list, Override, index);
        g_assert(override->person >= 0 && override->problem < 2 && !isinf(override->score));
    }
}

void fuzz_classroom(const Parts *parts)
{
    static const char *const TABLES[] = {"sheet", "overrides", "times", NULL};
    static GTimeZone *zone;
    zone = zone ?: g_time_zone_new_identifier("CET-1CEST,M3.5.0,M10.5.0/3");
    for (size_t index = 0; index < parts->len; index++) {
        const BundleFile *part = parts->pdata[index];
        g_autofree char *text = part_text(part->content);
        if (strcmp(part->name, "name") == 0) {
            read_name(text);
        } else if (strcmp(part->name, "date") == 0) {
            read_date(text, zone);
        } else if (g_strv_contains(TABLES, part->name)) {
            g_autofree char *folder = fuzz_fresh_folder("classroom");
            g_autofree char *path = fuzz_write(folder, "table.csv", part->content);
            read_table(part->name, path, zone);
        }
    }
}
