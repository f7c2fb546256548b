#include "grading/assignment/unit_tested_tasks.h"

#include "engine/unit_tests/suite_listing.h"
#include "grading/answers/answer_naming.h"

bool unit_tested_tasks_exist(const Assignment *assignment)
{
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        if (assignment_task(assignment, index)->problem->suite.files) {
            return true;
        }
    }
    return false;
}

static bool expects(const Task *task, const char *name)
{
    for (char **path = task->problem->suite.expected_files; path && *path; path++) {
        g_autofree char *own = g_path_get_basename(*path);
        if (g_ascii_strcasecmp(own, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool may_mean_another(const Assignment *assignment, const Task *task, const char *name)
{
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        const Task *other = assignment_task(assignment, index);
        if (other != task && (expects(other, name) || answer_naming_is_for(other, name))) {
            return true;
        }
    }
    return false;
}

static GStrv list_tested_files(const Assignment *assignment, const Task *task)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (char **path = task->problem->suite.expected_files; path && *path; path++) {
        g_autofree char *name = g_path_get_basename(*path);
        if (strcmp(name, "__init__.py") != 0 && !may_mean_another(assignment, task, name)) {
            g_strv_builder_add(names, name);
        }
    }
    return g_strv_builder_end(names);
}

bool unit_tested_tasks_settle(Engine *engine, const Assignment *assignment, GError **error)
{
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        const Task *task = assignment_task(assignment, index);
        if (!suite_listing_add_tests(engine, task->problem, error)) {
            return false;
        }
        if (!isnan(task->points) && task->problem->root->scoring.max_score <= 0) {
            return error_input(error, "%s: its tests are worth no points, so none can be earned",
                               task->name);
        }
    }
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        Task *task = &g_array_index(assignment->tasks, Task, index);
        if (!task->files && !task->tested_files) {
            task->tested_files = list_tested_files(assignment, task);
        }
    }
    return true;
}
