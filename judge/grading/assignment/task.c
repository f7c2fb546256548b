#include "grading/assignment/task.h"

void task_clear(Task *task)
{
    g_free(task->name);
    g_clear_pointer(&task->problem, problem_free);
    g_strfreev(task->files);
    g_strfreev(task->tested_files);
}

double task_max_score(const Task *task)
{
    return isnan(task->points) ? task->problem->root->scoring.max_score : task->points;
}

double task_scale(const Task *task, double score)
{
    if (isnan(task->points)) {
        return score;
    }
    return task->points * score / task->problem->root->scoring.max_score;
}

char *task_name_files(const Task *task, const char *separator)
{
    if (task->files) {
        return g_strjoinv(separator, task->files);
    }
    if (task->problem->course.starter && task->tested_files && *task->tested_files) {
        return g_strjoinv(", ", task->tested_files);
    }
    return g_strconcat(task->name, ".*", NULL);
}
