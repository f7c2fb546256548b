#include "grading/judging/kept_time_limits.h"

#include "engine/time_limit.h"

/* A limit that left out solutions gives way once more of them can be timed. */
static bool choose_limit(const ClassJudge *class_judge, Problem *problem, json_t *kept,
                         JobProgress *progress, GError **error)
{
    if (class_judge->fresh) {
        g_autoptr(GHashTable) verdicts = time_limit_verdicts_new();
        return time_limit_derive(class_judge->engine, problem, verdicts, progress, error);
    }
    double seconds = json_number_value(json_object_get(kept, "seconds"));
    unsigned untimed = (unsigned)json_integer_value(json_object_get(kept, "untimed"));
    bool is_kept = seconds > 0;
    if (!is_kept || untimed > 0) {
        if (!time_limit_recall_or_derive(class_judge->engine, problem, progress, error)) {
            return false;
        }
        if (!is_kept || problem->limits.untimed < untimed) {
            return true;
        }
    }
    time_limit_keep(problem, seconds);
    problem->limits.untimed = untimed;
    return true;
}

static bool settle(const ClassJudge *class_judge, Problem *problem, json_t *kept,
                   JobProgress *progress, GError **error)
{
    g_autofree char *key = time_limit_key(problem);
    if (!choose_limit(class_judge, problem, json_object_get(kept, key), progress, error)) {
        return false;
    }
    ProblemLimits *limits = &problem->limits;
    if (limits->source == TIME_LIMIT_DEFAULT) {
        json_object_del(kept, key);
        return true;
    }
    limits->source = TIME_LIMIT_KEPT;
    json_object_set_new(
        kept, key,
        json_pack("{sf si}", "seconds", limits->seconds, "untimed", (int)limits->untimed));
    return true;
}

bool kept_time_limits_apply(const ClassJudge *class_judge, JobProgress *progress, GError **error)
{
    json_auto_t *file = output_folder_read_time_limits(class_judge->output);
    json_auto_t *kept = json_is_object(file) ? json_incref(file) : json_object();
    for (size_t task = 0; task < class_judge->assignment->tasks->len; task++) {
        Problem *problem = assignment_task(class_judge->assignment, task)->problem;
        if (problem->limits.source == TIME_LIMIT_UNKNOWN &&
            !settle(class_judge, problem, kept, progress, error)) {
            return false;
        }
    }
    return output_folder_write_time_limits(class_judge->output, kept, error);
}
