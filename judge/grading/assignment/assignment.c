#include "grading/assignment/assignment.h"

#include "base/date_time.h"
#include "base/file.h"
#include "base/yaml/settings_name.h"
#include "problem/formats/judge_yaml/test_settings.h"
#include "problem/formats/load.h"

enum { MAX_TASKS = 100 };

void assignment_free(Assignment *assignment)
{
    g_free(assignment->title);
    g_array_unref(assignment->tasks);
    g_clear_pointer(&assignment->zone, g_time_zone_unref);
    g_free(assignment->times_path);
    g_free(assignment->student_groups_path);
    g_clear_pointer(&assignment->document, node_unref);
    g_free(assignment);
}

Task *assignment_task(const Assignment *assignment, size_t index)
{
    return &g_array_index(assignment->tasks, Task, index);
}

bool assignment_names_file(const Assignment *assignment, const char *name)
{
    g_autofree char *stem = file_stem(name);
    for (size_t task = 0; task < assignment->tasks->len && *file_extension(name); task++) {
        if (g_ascii_strcasecmp(stem, assignment_task(assignment, task)->name) == 0) {
            return true;
        }
    }
    return false;
}

bool assignment_is_one_mark(const Assignment *assignment)
{
    return assignment->tasks->len == 1 && assignment->hand_points == 0;
}

double assignment_max_score(const Assignment *assignment)
{
    double sum = assignment->hand_points;
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        sum += task_max_score(assignment_task(assignment, index));
    }
    return sum;
}

bool assignment_read_time(const Assignment *assignment, const Node *node, const char *name,
                          gint64 *time, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!node->text) {
        return node_mismatch(node, name, "a date and a time, such as 2026-03-01 23:59", error);
    }
    if (!node_get(assignment->document, "timezone")) {
        return node_error(node, error,
                          "%s needs a timezone too, such as \"timezone: Europe/Paris\"", name);
    }
    if (!date_time_parse(node->text, assignment->zone, ORDER_UNKNOWN, true, time, &cause)) {
        return node_error(node, error, "%s: %s", name, cause->message);
    }
    return true;
}

/* A path from the assignment's folder, or else a bundled problem. */
static Problem *load_problem(const Node *named, const char *folder, GError **error)
{
    g_autofree char *path = g_path_is_absolute(named->text)
                                ? g_strdup(named->text)
                                : g_build_filename(folder, named->text, NULL);
    g_auto(GStrv) bundled = find_bundled_names();
    bool is_bundled = !g_file_test(path, G_FILE_TEST_EXISTS) &&
                      g_strv_contains((const char *const *)bundled, named->text);
    Problem *problem = problem_load(is_bundled ? named->text : path, LOAD_TO_GRADE, error);
    if (!problem) {
        g_prefix_error(error, "%s:%d: ", named->file, named->line);
    }
    return problem;
}

static bool read_task(const Node *entry, const char *folder, Task *task, GError **error)
{
    static const char *const KEYS[] = {"problem", "name", "points", "files", NULL};
    const Node *named = entry->kind == NODE_MAP ? node_get(entry, "problem") : entry;
    const char *name = NULL;
    task->points = NAN;
    if (entry->kind == NODE_MAP && !setting_check_keys(entry, KEYS, error)) {
        return false;
    }
    if (!named || !named->text) {
        return node_error(entry, error, "each of problems needs \"problem: FOLDER\"");
    }
    task->problem = load_problem(named, folder, error);
    if (!task->problem || !setting_text(entry, "name", &name, error) ||
        !setting_number(entry, "points", POINTS_RANGE, &task->points, error) ||
        !setting_words(entry, "files", &task->files, error)) {
        return false;
    }
    task->name = g_strdup(name ?: task->problem->name);
    double most = task->problem->root->scoring.max_score;
    bool can_scale = isfinite(most) && most > 0;
    if (!isnan(task->points) && !can_scale) {
        return node_error(entry, error, "%s has no full score to scale to points", task->name);
    }
    return true;
}

static bool read_tasks(Assignment *assignment, const char *folder, GError **error)
{
    const Node *list = node_get(assignment->document, "problems");
    if (!list || list->kind != NODE_LIST || node_length(list) < 1 ||
        node_length(list) > MAX_TASKS) {
        return node_error(list ?: assignment->document, error,
                          "problems must be a list of 1 to %d entries, each after a dash",
                          MAX_TASKS);
    }
    g_array_set_size(assignment->tasks, node_length(list));
    for (size_t index = 0; index < node_length(list); index++) {
        Task *task = assignment_task(assignment, index);
        if (!read_task(node_item(list, index), folder, task, error)) {
            return false;
        }
        for (size_t earlier = 0; earlier < index; earlier++) {
            if (g_ascii_strcasecmp(assignment_task(assignment, earlier)->name, task->name) == 0) {
                return node_error(node_item(list, index), error,
                                  "two problems are named %s; give one a \"name\"", task->name);
            }
        }
    }
    return true;
}

/* "10" or "10%". */
static bool read_share(const Node *late, const char *key, double *share, GError **error)
{
    const Node *node = node_get(late, key);
    g_autofree char *text = g_strdup(node && node->text ? node->text : "");
    bool has_sign = strchr(text, '%');
    double percent = 0;
    if (node && !setting_parse_number(g_strstrip(g_strdelimit(text, "%", ' ')), (Range){0, 100, ""},
                                      &percent)) {
        return node_mismatch(node, key, "a percentage from 0 to 100", error);
    }
    if (percent > 0 && percent <= 1 && !has_sign) {
        return node_error(node, error, "%s: %g could be %g%% or %g%%; write one of those", key,
                          percent, percent, percent * 100);
    }
    *share = percent / 100;
    return true;
}

static bool read_late_policy(Assignment *assignment, GError **error)
{
    static const char *const KEYS[] = {"flat", "per_day", "max_days", "grace_minutes", NULL};
    const Node *document = assignment->document;
    LatePolicy *policy = &assignment->late;
    const Node *late = NULL;
    const Node *extensions = NULL;
    double grace_minutes = 0;
    if (!setting_map(document, "late", &late, error) || !setting_check_keys(late, KEYS, error) ||
        !setting_map(document, "extensions", &extensions, error) ||
        !read_share(late, "flat", &policy->flat_share, error) ||
        !read_share(late, "per_day", &policy->daily_share, error) ||
        !setting_number(late, "max_days", (Range){0, MAX_LATE_DAYS, "a number"}, &policy->max_days,
                        error) ||
        !setting_number(late, "grace_minutes", (Range){0, MAX_GRACE_MINUTES, "a number"},
                        &grace_minutes, error)) {
        return false;
    }
    policy->grace_seconds = grace_minutes * 60;
    if ((late || extensions) && !assignment->due) {
        return node_error(late ?: extensions, error, "this needs a \"due\" date too");
    }
    return true;
}

static bool read_dates(Assignment *assignment, GError **error)
{
    const Node *due = node_get(assignment->document, "due");
    assignment->zone = date_time_read_zone(assignment->document, error);
    if (!assignment->zone) {
        return false;
    }
    if (due && !assignment_read_time(assignment, due, "due", &assignment->due, error)) {
        return false;
    }
    return read_late_policy(assignment, error);
}

static bool read_file(Assignment *assignment, const char *path, GError **error)
{
    static const char *const KEYS[] = {"title",  "problems",    "due",      "timezone",
                                       "late",   "extensions",  "attempts", "times",
                                       "groups", "hand_points", NULL};
    static const char *const ATTEMPTS[] = {"latest", "best", NULL};
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    const Node *document = assignment->document = node_read_map(path, error);
    const char *title = NULL;
    const char *times = NULL;
    const char *groups = NULL;
    int best = false;
    if (!document || !setting_check_keys(document, KEYS, error) ||
        !setting_text(document, "title", &title, error) ||
        !setting_text(document, "times", &times, error) ||
        !setting_text(document, "groups", &groups, error) ||
        !setting_number(document, "hand_points", POINTS_RANGE, &assignment->hand_points, error) ||
        !setting_choice(document, "attempts", ATTEMPTS, &best, error)) {
        return false;
    }
    assignment->title = title ? g_strdup(title) : g_path_get_basename(absolute);
    assignment->times_path = times ? g_canonicalize_filename(times, absolute) : NULL;
    assignment->student_groups_path = groups ? g_canonicalize_filename(groups, absolute) : NULL;
    assignment->best_counts = best;
    return read_dates(assignment, error) && read_tasks(assignment, folder, error);
}

static bool take_lone_problem(Assignment *assignment, const char *argument, GError **error)
{
    Problem *problem = problem_load(argument, LOAD_TO_GRADE, error);
    if (problem) {
        Task task = {g_strdup(problem->name), problem, .points = NAN};
        g_array_append_val(assignment->tasks, task);
        assignment->title = g_strdup(problem->name);
        assignment->zone = g_time_zone_new_utc();
    }
    return problem != NULL;
}

bool assignment_find_file(const char *argument, char **path, GError **error)
{
    bool is_named = g_ascii_strcasecmp(file_extension(argument), "yaml") == 0 ||
                    g_ascii_strcasecmp(file_extension(argument), "yml") == 0;
    g_autofree char *wanted = g_build_filename(argument, is_named ? NULL : ASSIGNMENT_FILE, NULL);
    if (!is_named && !settings_name_check(wanted, error)) {
        return false;
    }
    *path = file_is_regular(wanted) ? g_steal_pointer(&wanted) : NULL;
    return true;
}

Assignment *assignment_load(const char *argument, GError **error)
{
    g_autoptr(Assignment) assignment = g_new0(Assignment, 1);
    assignment->tasks = g_array_new(FALSE, TRUE, sizeof(Task));
    g_array_set_clear_func(assignment->tasks, (GDestroyNotify)task_clear);
    assignment->late.max_days = INFINITY;
    g_autofree char *path = NULL;
    if (!assignment_find_file(argument, &path, error)) {
        return NULL;
    }
    bool loaded =
        path ? read_file(assignment, path, error) : take_lone_problem(assignment, argument, error);
    return loaded ? g_steal_pointer(&assignment) : NULL;
}

bool assignment_check_tests_are_outside(const Assignment *assignment, const char *submissions,
                                        GError **error)
{
    g_autofree char *class_folder = realpath(submissions, NULL);
    for (size_t task = 0; class_folder && task < assignment->tasks->len; task++) {
        const Problem *problem = assignment_task(assignment, task)->problem;
        g_autofree char *data = realpath(problem->data_folder, NULL);
        if (!data || !file_is_within(class_folder, data) || strcmp(class_folder, data) == 0) {
            continue;
        }
        g_autofree char *inner =
            g_build_filename(problem->data_folder, class_folder + strlen(data), NULL);
        for (size_t index = 0; index < problem->tests->len; index++) {
            const char *input = problem_test(problem, index)->input_path;
            if (input && file_is_within(input, inner)) {
                return error_input(error,
                                   "%s: is among the submissions, but would be a test of %s; move "
                                   "%s out of the problem's folder",
                                   input, problem->name, submissions);
            }
        }
    }
    return true;
}
