#include "report/json_read.h"

#include "box/worker_boxes.h"
#include "engine/time_limit.h"
#include "language/compile/sanitize.h"

static const char *text_of(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key)) ?: "";
}

static double number_of(json_t *object, const char *key, double otherwise)
{
    json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

static VerdictCode code_of(json_t *object)
{
    return verdict_code_named(text_of(object, "verdict"));
}

static Outcome to_outcome(json_t *object, const Limits *limits)
{
    Outcome outcome = {
        .code = code_of(object),
        .cpu_ms = number_of(object, "cpu_ms", 0),
        .wall_ms = number_of(object, "wall_ms", 0),
        .memory_kib = (guint64)number_of(object, "memory_kib", 0),
        .exit_code = (int)number_of(object, "exit_code", -1),
        .signal = (int)number_of(object, "signal", 0),
        .judge_message = g_strdup(text_of(object, "judge_message")),
        .dialogue = g_strdup(json_string_value(json_object_get(object, "dialogue"))),
    };
    const char *message = text_of(object, "message");
    const char *colon = strstr(message, ": ");
    const char *after_words = colon ? colon + 2 : "";
    const char *detail = outcome.code == VERDICT_AC ? message : after_words;
    outcome.detail = *detail ? g_strdup(detail) : NULL;
    if (outcome.code == VERDICT_TLE) {
        outcome.stop = outcome.cpu_ms * 1000 > (double)limits->cpu_us ? STOP_CPU : STOP_WALL;
    }
    return outcome;
}

/* Tests are listed in the problem's order, so each is looked for from the one before. */
static const Test *find_test(const Problem *problem, const char *name, size_t *next)
{
    while (*next < problem->tests->len) {
        const Test *test = problem_test(problem, (*next)++);
        g_autofree char *valid = g_utf8_make_valid(test->name, -1);
        if (strcmp(valid, name) == 0) {
            return test;
        }
    }
    return NULL;
}

static bool read_tests(json_t *line, Verdict *verdict)
{
    const Problem *problem = verdict->problem;
    size_t index = 0;
    size_t next = 0;
    json_t *item = NULL;
    g_array_set_size(verdict->outcomes, problem->tests->len);
    json_array_foreach (json_object_get(line, "tests"), index, item) {
        const Test *test = find_test(problem, text_of(item, "name"), &next);
        if (!test || code_of(item) == VERDICT_NOT_RUN) {
            return false;
        }
        Outcome *outcome = &g_array_index(verdict->outcomes, Outcome, test->index);
        *outcome = to_outcome(item, &verdict->limits);
        TestVerdict listed = {
            .test = test, .outcome = outcome, .score = number_of(item, "score", NAN)};
        if (json_object_get(item, "same_as")) {
            listed.ran_as = find_test(problem, text_of(item, "same_as"), &(size_t){0});
        }
        g_array_append_val(verdict->tests, listed);
    }
    next = 0;
    json_array_foreach (json_object_get(line, "not_run"), index, item) {
        const Test *test = find_test(problem, json_string_value(item) ?: "", &next);
        if (!test) {
            return false;
        }
        g_ptr_array_add(verdict->not_run, (void *)test);
    }
    return true;
}

static bool read_groups(json_t *line, Verdict *verdict)
{
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach (json_object_get(line, "groups"), index, item) {
        GroupVerdict group = {problem_find_group(verdict->problem, text_of(item, "name")),
                              code_of(item), number_of(item, "score", 0)};
        if (!group.group) {
            return false;
        }
        g_array_append_val(verdict->groups, group);
    }
    return true;
}

static void read_setting(json_t *line, Verdict *verdict)
{
    json_t *limits = json_object_get(line, "limits");
    json_t *compile = json_object_get(line, "compile");
    verdict->limits = limits_for_submission(
        number_of(limits, "cpu_ms", 0) / 1000, number_of(limits, "memory_kib", 0) / 1024,
        number_of(limits, "output_kib", 0) / 1024, (unsigned)number_of(limits, "processes", 1));
    verdict->limits.leak_check =
        verdict->problem->course.sanitize && sanitize_supports(verdict->language);
    for (Isolation isolation = 0; isolation < ISOLATION_COUNT; isolation++) {
        if (strcmp(ISOLATION_NAMES[isolation], text_of(line, "isolation")) == 0) {
            verdict->isolation = isolation;
        }
    }
    verdict->compilation = (Compilation){
        .ok = json_is_true(json_object_get(compile, "ok")),
        .cached = json_is_true(json_object_get(compile, "cached")),
        .wall_ms = number_of(compile, "wall_ms", 0),
        .toolchain = g_strdup(text_of(compile, "toolchain")),
        .log = g_strdup(text_of(compile, "log")),
    };
}

Verdict *json_to_verdict(json_t *line, const Problem *problem, const Languages *languages)
{
    g_autoptr(Verdict) verdict = verdict_new(problem, text_of(line, "submission"));
    verdict->language = languages_find(languages, text_of(line, "language"), NULL);
    verdict->code = code_of(line);
    if (!verdict->language || verdict->code == VERDICT_NOT_RUN ||
        g_strcmp0(text_of(line, "problem_hash"), problem->hash) != 0) {
        return NULL;
    }
    verdict->mode = strcmp(text_of(line, "mode"), "function") == 0 ? MODE_FUNCTION : MODE_PROGRAM;
    verdict->message = g_strdup(text_of(line, "message"));
    verdict->judge_message = g_strdup(text_of(line, "judge_message"));
    verdict->score = number_of(line, "score", NAN);
    verdict->max_score = number_of(line, "max_score", INFINITY);
    verdict->cpu_ms = number_of(line, "cpu_ms", 0);
    verdict->wall_ms = number_of(line, "wall_ms", 0);
    verdict->memory_kib = (guint64)number_of(line, "memory_kib", 0);
    verdict->worker = g_strdup(json_string_value(json_object_get(line, "worker")));
    verdict->language_reason =
        g_strdup(json_string_value(json_object_get(line, "language_reason")));
    verdict->is_remembered = true;
    read_setting(line, verdict);
    return read_tests(line, verdict) && read_groups(line, verdict) ? g_steal_pointer(&verdict)
                                                                   : NULL;
}

bool json_resume_time_limit(json_t *line, Problem *problem)
{
    double seconds = number_of(json_object_get(line, "limits"), "cpu_ms", 0) / 1000;
    const char *hash = text_of(line, "problem_hash");
    if (seconds <= 0) {
        return false;
    }
    if (problem->course.sanitize &&
        timing_resume(problem, seconds / sanitize_time_factor(), hash)) {
        return true;
    }
    return timing_resume(problem, seconds, hash);
}
