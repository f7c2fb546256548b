#include "site/course/course.h"

#include "base/date_time.h"
#include "site/contest/team.h"

#define YEAR_9999_SECONDS G_GINT64_CONSTANT(253370764800)

#define SELECT_COURSE "SELECT key, id, name, time_zone, join_code FROM courses"

void course_free(Course *course)
{
    g_free(course->id);
    g_free(course->name);
    g_free(course->zone_name);
    g_clear_pointer(&course->zone, g_time_zone_unref);
    g_free(course->join_code);
    g_free(course);
}

static Course *read_first(StoreRows *rows, GError **error)
{
    if (!store_next(rows, error)) {
        return NULL;
    }
    g_autoptr(Course) course = g_new(Course, 1);
    *course = (Course){
        .key = store_integer(rows, 0),
        .id = g_strdup(store_text(rows, 1)),
        .name = g_strdup(store_text(rows, 2)),
        .zone_name = g_strdup(store_text(rows, 3)),
        .zone = date_time_find_zone(store_text(rows, 3)),
        .join_code = g_strdup(store_text(rows, 4)),
    };
    if (!course->zone) {
        error_system(error, "this machine lacks the time zone %s; install tzdata",
                     course->zone_name);
        return NULL;
    }
    return g_steal_pointer(&course);
}

Course *course_find(Site *site, const char *id, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(site->store, error, SELECT_COURSE " WHERE id = ?", "s", id);
    return read_first(rows, error);
}

Course *course_find_by_code(Site *site, const char *code, GError **error)
{
    g_autofree char *plain = g_strstrip(g_ascii_strdown(code, -1));
    g_autoptr(StoreRows) rows =
        store_select(site->store, error, SELECT_COURSE " WHERE join_code = ?", "s", plain);
    return read_first(rows, error);
}

/* Either may be NULL. */
static bool check_fields(const char *name, const char *zone_name, GError **error)
{
    if (name && !config_is_name(name)) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "a course's name must be one line of up to %d characters",
                           MAX_NAME_CHARS);
    }
    g_autoptr(GTimeZone) zone = zone_name && *zone_name ? date_time_find_zone(zone_name) : NULL;
    if (zone_name && !zone) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "the time zone must be " TIME_ZONE_RULE);
    }
    return true;
}

static bool insert(Site *site, const char *id, const char *name, const char *zone_name,
                   GError **error)
{
    if (store_select_number(site->store, error, "SELECT count(*) FROM courses WHERE id = ?", "s",
                            id) != 0) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT, "another course has that id");
    }
    return store_change(site->store, error,
                        "INSERT INTO courses (id, name, time_zone) VALUES (?, ?, ?)", "sss", id,
                        name, zone_name);
}

Course *course_add(Site *site, const char *id, const char *name, const char *zone_name,
                   GError **error)
{
    if (!config_is_id(id)) {
        refusal_set(error, REFUSED_BAD_REQUEST, "a course's id must be " ID_RULE);
        return NULL;
    }
    if (!check_fields(name, zone_name, error) || !store_begin(site->store, error) ||
        !store_end(site->store, insert(site, id, name, zone_name, error), error)) {
        return NULL;
    }
    return course_find(site, id, error);
}

bool course_change(Site *site, const Course *course, const char *name, const char *zone_name,
                   const char *code_action, GError **error)
{
    bool is_new = g_strcmp0(code_action, "new") == 0;
    if (code_action && !is_new && strcmp(code_action, "off") != 0) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "join_code must be \"new\" or \"off\"");
    }
    g_autofree char *code = is_new ? team_make_join_code() : NULL;
    return check_fields(name, zone_name, error) &&
           store_change(site->store, error,
                        "UPDATE courses SET name = coalesce(?, name),"
                        " time_zone = coalesce(?, time_zone), join_code = iif(?, ?, join_code)"
                        " WHERE key = ?",
                        "ssdsi", name, zone_name, code_action != NULL, code, course->key);
}

char *course_path(const Site *site, const char *folder, const char *name)
{
    g_autofree char *absolute = g_canonicalize_filename(site->config->folder, NULL);
    return g_build_filename(absolute, folder, name, NULL);
}

char *course_make_folder(const Site *site, const char *parent, GError **error)
{
    g_autofree char *outer = course_path(site, parent, NULL);
    g_autofree char *path = course_path(site, parent, "XXXXXX");
    if (g_mkdir_with_parents(outer, 0700) != 0 || !g_mkdtemp(path)) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write in %s", outer);
        return NULL;
    }
    return g_steal_pointer(&path);
}

char *course_format_time(const Course *course, gint64 time)
{
    return time ? date_time_format(time, course->zone, "%Y-%m-%dT%H:%M:%S") : g_strdup("");
}

bool course_parse_time(const Course *course, const char *what, const char *text, gint64 *time,
                       GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!text) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "%s must be a date and a time", what);
    }
    if (!*text) {
        *time = 0;
        return true;
    }
    if (!date_time_parse(text, course->zone, ORDER_UNKNOWN, true, time, &cause)) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "%s: %s", what, cause->message);
    }
    return course_check_time(what, *time, error);
}

bool course_check_time(const char *what, gint64 time, GError **error)
{
    if (time <= 0 || time >= YEAR_9999_SECONDS) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "%s must be after 1970 and before 9999",
                           what);
    }
    return true;
}

bool course_check_text(const char *what, const char *text, long max_chars, GError **error)
{
    if (!text || !text[strspn(text, " \t\r\n")]) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "%s is empty", what);
    }
    if (g_utf8_strlen(text, -1) > max_chars) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "%s is longer than %ld characters", what,
                           max_chars);
    }
    return true;
}
