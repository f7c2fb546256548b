#include "grading/judging/kept_time_limits.h"

#include "base/file.h"
#include "engine/time_limit.h"

#include <stdio.h>

/* The problem's line in the last run's verdicts that has the least limit, or NULL. */
static json_t *read_earlier_line(const OutputFolder *output, const Problem *problem)
{
    g_autofree char *path = output_folder_path(output, VERDICTS_FILE);
    FILE *file = file_is_regular(path) ? fopen(path, "re") : NULL;
    if (!file) {
        return NULL;
    }
    json_t *least = NULL;
    json_t *line = NULL;
    while ((line = json_loadf(file, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, NULL))) {
        const char *name = json_string_value(json_object_get(line, "problem"));
        double seconds = g_strcmp0(name, problem->name) == 0 ? time_limit_of_line(line) : 0;
        if (seconds > 0 && (!least || seconds < time_limit_of_line(least))) {
            json_decref(least);
            least = json_incref(line);
        }
        json_decref(line);
    }
    fclose(file);
    return least;
}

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

static bool apply_kept_limit(const ClassJudge *class_judge, Problem *problem, json_t *kept,
                             JobProgress *progress, GError **error)
{
    g_autofree char *key = time_limit_key(problem);
    if (!choose_limit(class_judge, problem, json_object_get(kept, key), progress, error)) {
        return false;
    }
    if (problem->limits.source == TIME_LIMIT_DERIVED) {
        json_auto_t *earlier = read_earlier_line(class_judge->output, problem);
        time_limit_warn_if_changed(problem, earlier);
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
            !apply_kept_limit(class_judge, problem, kept, progress, error)) {
            return false;
        }
    }
    return output_folder_write_time_limits(class_judge->output, kept, error);
}
