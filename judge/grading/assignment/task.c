#include "grading/assignment/task.h"

void task_clear(Task *task)
{
    g_free(task->name);
    g_clear_pointer(&task->problem, problem_free);
    g_strfreev(task->files);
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
