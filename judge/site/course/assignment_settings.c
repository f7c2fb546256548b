#include "site/course/assignment_settings.h"

#include <math.h>

#include "base/json.h"
#include "grading/marks/points.h"
#include "site/course/course_log.h"
#include "site/course/work/work_groups.h"

enum { MAX_ATTEMPT_LIMIT = 500, MAX_HAND_POINTS = 100 * 1000 };

/* What the log calls them. */
static const char *const SETTING_NAMES[][2] = {
    {"title", "the title"},
    {"is_published", "\"published\""},
    {"opens", "the opening time"},
    {"due", "the due date"},
    {"late", "the late policy"},
    {"best_counts", "\"the best attempt counts\""},
    {"max_attempts", "the limit on attempts"},
    {"group_size", "the size of groups"},
    {"hand_points", "the points given by hand"},
    {"shows_tests", "\"show secret tests' results at once\""},
};

static json_t *view_percent(double share)
{
    return json_from_number(round(share * 1e8) / 1e6);
}

json_t *assignment_settings_view_late(const LatePolicy *policy)
{
    return json_pack("{so so so so}", "flat_percent", view_percent(policy->flat_share),
                     "daily_percent", view_percent(policy->daily_share), "max_days",
                     json_from_number(policy->max_days), "grace_minutes",
                     json_from_number(policy->grace_seconds / 60));
}

json_t *assignment_settings_view(const Course *course, const CourseAssignment *assignment)
{
    const Assignment *rules = &assignment->rules;
    g_autofree char *opens = course_format_time(course, assignment->opens);
    g_autofree char *due = course_format_time(course, rules->due);
    return json_pack("{ss sb ss ss so sb si si so sb}", "title", rules->title, "is_published",
                     assignment->is_published, "opens", opens, "due", due, "late",
                     assignment_settings_view_late(&rules->late), "best_counts", rules->best_counts,
                     "max_attempts", (int)assignment->max_attempts, "group_size",
                     (int)assignment->group_size, "hand_points",
                     json_from_number(rules->hand_points), "shows_tests", assignment->shows_tests);
}

/* This and the next three leave the value alone if `changes` lacks the key. */
static bool read_number(const json_t *changes, const char *key, double least, double most,
                        double *number, GError **error)
{
    const json_t *value = json_object_get(changes, key);
    if (!value) {
        return true;
    }
    *number = json_number_value(value);
    if (!json_is_number(value) || *number < least || *number > most) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "%s must be a number from %.0f to %.0f", key,
                           least, most);
    }
    return true;
}

static bool read_count(const json_t *changes, const char *key, unsigned least, unsigned most,
                       unsigned *count, GError **error)
{
    double number = *count;
    if (!read_number(changes, key, least, most, &number, error)) {
        return false;
    }
    *count = (unsigned)number;
    return *count == number ||
           refusal_set(error, REFUSED_BAD_REQUEST, "%s must be a whole number", key);
}

static bool read_flag(const json_t *changes, const char *key, bool *flag, GError **error)
{
    const json_t *value = json_object_get(changes, key);
    if (value && !json_is_boolean(value)) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "%s must be true or false", key);
    }
    *flag = value ? json_is_true(value) : *flag;
    return true;
}

/* A time that is sent back as it was shown stays, even in the hour that autumn repeats. */
static bool read_time(const Course *course, const json_t *changes, const char *key, gint64 *time,
                      GError **error)
{
    const json_t *value = json_object_get(changes, key);
    g_autofree char *shown = course_format_time(course, *time);
    return !value || g_strcmp0(json_string_value(value), shown) == 0 ||
           course_parse_time(course, key, json_string_value(value), time, error);
}

static bool read_late(const json_t *late, LatePolicy *policy, GError **error)
{
    if (!late) {
        return true;
    }
    if (!json_is_object(late)) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "late must be an object");
    }
    double flat = policy->flat_share * 100;
    double daily = policy->daily_share * 100;
    double minutes = policy->grace_seconds / 60;
    if (json_is_null(json_object_get(late, "max_days"))) {
        policy->max_days = INFINITY;
    } else if (!read_number(late, "max_days", 0, MAX_LATE_DAYS, &policy->max_days, error)) {
        return false;
    }
    if (!read_number(late, "flat_percent", 0, 100, &flat, error) ||
        !read_number(late, "daily_percent", 0, 100, &daily, error) ||
        !read_number(late, "grace_minutes", 0, MAX_GRACE_MINUTES, &minutes, error)) {
        return false;
    }
    *policy = (LatePolicy){flat / 100, daily / 100, policy->max_days, minutes * 60};
    return true;
}

bool assignment_settings_check_title(const char *title, GError **error)
{
    if (!config_is_name(title)) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "the title must be one line of up to %d characters", MAX_NAME_CHARS);
    }
    return true;
}

static bool read_title(const json_t *changes, char **title, GError **error)
{
    const json_t *value = json_object_get(changes, "title");
    if (!value) {
        return true;
    }
    if (!assignment_settings_check_title(json_string_value(value) ?: "", error)) {
        return false;
    }
    g_free(*title);
    *title = g_strdup(json_string_value(value));
    return true;
}

static bool read_changes(const Course *course, const json_t *changes, CourseAssignment *assignment,
                         GError **error)
{
    Assignment *rules = &assignment->rules;
    if (!read_title(changes, &rules->title, error) ||
        !read_flag(changes, "is_published", &assignment->is_published, error) ||
        !read_time(course, changes, "opens", &assignment->opens, error) ||
        !read_time(course, changes, "due", &rules->due, error) ||
        !read_late(json_object_get(changes, "late"), &rules->late, error) ||
        !read_flag(changes, "best_counts", &rules->best_counts, error) ||
        !read_count(changes, "max_attempts", 0, MAX_ATTEMPT_LIMIT, &assignment->max_attempts,
                    error) ||
        !read_count(changes, "group_size", 1, MAX_TEAM_SIZE, &assignment->group_size, error) ||
        !read_number(changes, "hand_points", 0, MAX_HAND_POINTS, &rules->hand_points, error) ||
        !read_flag(changes, "shows_tests", &assignment->shows_tests, error)) {
        return false;
    }
    if (rules->due && assignment->opens >= rules->due) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "it must open before it is due");
    }
    return true;
}

bool assignment_settings_store(Site *site, const CourseAssignment *assignment, GError **error)
{
    const Assignment *rules = &assignment->rules;
    return store_change(
        site->store, error,
        "UPDATE assignments SET title = ?, is_published = ?, opens = ?, due = ?, flat_share = ?,"
        " daily_share = ?, max_days = ?, grace_seconds = ?, best_counts = ?, max_attempts = ?,"
        " group_size = ?, hand_points = ?, shows_tests = ? WHERE key = ?",
        "sdiiffffdddfdi", rules->title, assignment->is_published, assignment->opens, rules->due,
        rules->late.flat_share, rules->late.daily_share, rules->late.max_days,
        rules->late.grace_seconds, rules->best_counts, (int)assignment->max_attempts,
        (int)assignment->group_size, rules->hand_points, assignment->shows_tests, assignment->key);
}

static char *describe_late(const json_t *late)
{
    const json_t *days = json_object_get(late, "max_days");
    double grace_minutes = json_number_value(json_object_get(late, "grace_minutes"));
    if (json_is_number(days) && json_number_value(days) == 0) {
        return g_strdup_printf("no late work (%g minutes of grace)", grace_minutes);
    }
    g_autofree char *limit = json_is_null(days)
                                 ? g_strdup("no cut-off")
                                 : g_strdup_printf("up to %g days", json_number_value(days));
    return g_strdup_printf("%g%% and %g%% a day, %s, %g minutes of grace",
                           json_number_value(json_object_get(late, "flat_percent")),
                           json_number_value(json_object_get(late, "daily_percent")), limit,
                           grace_minutes);
}

static char *describe_value(const json_t *value)
{
    if (json_is_object(value)) {
        return describe_late(value);
    }
    if (json_is_number(value)) {
        return points_format(json_number_value(value));
    }
    if (json_is_boolean(value)) {
        return g_strdup(json_is_true(value) ? "yes" : "no");
    }
    return g_strdup(json_string_length(value) > 0 ? json_string_value(value) : "none");
}

static bool log_changes(const CourseAccess *access, const json_t *before, GError **error)
{
    json_auto_t *after = assignment_settings_view(access->course, access->assignment);
    for (size_t index = 0; index < G_N_ELEMENTS(SETTING_NAMES) && !*error; index++) {
        const json_t *old_value = json_object_get(before, SETTING_NAMES[index][0]);
        const json_t *new_value = json_object_get(after, SETTING_NAMES[index][0]);
        if (!json_equal(old_value, new_value)) {
            g_autofree char *from = describe_value(old_value);
            g_autofree char *to = describe_value(new_value);
            course_log_add(access, 0, error, "changed %s from %s to %s", SETTING_NAMES[index][1],
                           from, to);
        }
    }
    return !*error;
}

static bool change(CourseAccess *access, json_t *changes, GError **error)
{
    if (!course_access_refresh_assignment(access, error)) {
        return false;
    }
    CourseAssignment *assignment = access->assignment;
    unsigned old_size = assignment->group_size;
    json_auto_t *before = assignment_settings_view(access->course, assignment);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (changes, key, value) {
        if (!json_object_get(before, key)) {
            return refusal_set(error, REFUSED_BAD_REQUEST, "there is no setting \"%s\"", key);
        }
    }
    if (!read_changes(access->course, changes, assignment, error) ||
        !assignment_settings_store(access->site, assignment, error) ||
        !log_changes(access, before, error)) {
        return false;
    }
    if (assignment->group_size != old_size) {
        bool is_regrouped = assignment->group_size > 1 ? work_groups_follow_roster(access, error)
                                                       : work_groups_dissolve(access, error);
        if (!is_regrouped) {
            return false;
        }
    }
    return course_access_refresh_assignment(access, error);
}

bool assignment_settings_change(CourseAccess *access, json_t *changes, GError **error)
{
    Store *store = access->site->store;
    return store_begin(store, error) && store_end(store, change(access, changes, error), error);
}

static bool release(CourseAccess *access, bool is_released, bool shows_solution, GError **error)
{
    const char *words = "took back the release of the marks";
    if (is_released) {
        words = shows_solution ? "released the marks and the model solution" : "released the marks";
    }
    return store_change(access->site->store, error,
                        "UPDATE assignments SET is_released = ?1, shows_solution = ?1 AND ?2,"
                        " is_published = is_published OR ?1 WHERE key = ?3",
                        "ddi", is_released, shows_solution, access->assignment->key) &&
           course_log_add(access, 0, error, "%s", words) &&
           course_access_refresh_assignment(access, error);
}

bool assignment_settings_release(CourseAccess *access, bool is_released, bool shows_solution,
                                 GError **error)
{
    Store *store = access->site->store;
    return store_begin(store, error) &&
           store_end(store, release(access, is_released, shows_solution, error), error);
}
