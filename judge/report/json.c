#include "report/json.h"

#include "box/describe_end.h"

static json_t *text_or_null(const char *text)
{
    return text ? json_from_text(text) : json_null();
}

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new_nocheck(object, key, value);
}

static void put_usage(json_t *object, double cpu_ms, double wall_ms, guint64 memory_kib)
{
    put(object, "cpu_ms", json_real(cpu_ms));
    put(object, "wall_ms", json_real(wall_ms));
    put(object, "memory_kib", json_integer(memory_kib));
}

static void put_outcome(json_t *object, const Outcome *outcome)
{
    g_autofree char *signal_name = outcome->signal ? describe_end_signal(outcome->signal) : NULL;
    g_autofree char *message = outcome_message(outcome, NULL);
    put(object, "verdict", json_string(verdict_code_name(outcome->code)));
    put_usage(object, outcome->cpu_ms, outcome->wall_ms, outcome->memory_kib);
    put(object, "exit_code",
        outcome->exit_code < 0 ? json_null() : json_integer(outcome->exit_code));
    put(object, "signal", outcome->signal ? json_integer(outcome->signal) : json_null());
    put(object, "signal_name", text_or_null(signal_name));
    put(object, "message", json_from_text(message));
}

static void put_setting(json_t *object, const Limits *limits, Isolation isolation)
{
    put(object, "isolation", json_string(ISOLATION_NAMES[isolation]));
    put(object, "limits",
        json_pack("{so so so so si}", "cpu_ms", json_from_number(limits->cpu_us / 1000.0),
                  "wall_ms", json_from_number(limits->wall_us / 1000.0), "memory_kib",
                  json_from_number(limits->memory_kib), "output_kib",
                  json_from_number(limits->output_bytes / 1024.0), "processes",
                  (int)limits->processes));
}

static json_t *from_tests(const GArray *tests)
{
    json_t *list = json_array();
    for (size_t index = 0; index < tests->len; index++) {
        const TestVerdict *test = &g_array_index(tests, TestVerdict, index);
        json_t *object = json_object();
        put(object, "name", json_from_text(test->test->name));
        put_outcome(object, test->outcome);
        put(object, "judge_message", json_from_text(test->outcome->judge_message));
        put(object, "score", json_from_number(test->score));
        put(object, "max_score",
            json_from_number(isnan(test->score) ? NAN : test_full_score(test->test)));
        if (test->test->description) {
            put(object, "description", json_from_text(test->test->description));
        }
        if (test->test->hint && test->outcome->code != VERDICT_AC) {
            put(object, "hint", json_from_text(test->test->hint));
        }
        if (test->outcome->dialogue) {
            put(object, "dialogue", json_from_text(test->outcome->dialogue));
        }
        if (test->ran_as) {
            put(object, "same_as", json_from_text(test->ran_as->name));
        }
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *name_tests(const GPtrArray *tests)
{
    json_t *list = json_array();
    for (size_t index = 0; index < tests->len; index++) {
        json_array_append_new(list, json_from_text(((const Test *)tests->pdata[index])->name));
    }
    return list;
}

static json_t *from_groups(const GArray *groups)
{
    json_t *list = json_array();
    for (size_t index = 0; index < groups->len; index++) {
        const GroupVerdict *group = &g_array_index(groups, GroupVerdict, index);
        json_array_append_new(
            list, json_pack("{so ss? so so}", "name", json_from_text(group->group->name), "verdict",
                            verdict_code_name(group->code), "score",
                            json_from_number(group->code == VERDICT_JE ? NAN : group->score),
                            "max_score", json_from_number(group->group->scoring.max_score)));
    }
    return list;
}

static json_t *from_compilation(const Compilation *compilation)
{
    return json_pack("{sb sb sf so so}", "ok", compilation->ok, "cached", compilation->cached,
                     "wall_ms", compilation->wall_ms, "toolchain",
                     json_from_text(compilation->toolchain), "log",
                     json_from_text(compilation->log));
}

json_t *json_from_error(const char *subject_key, const char *subject, const char *message)
{
    json_t *line = json_new_line("error");
    put(line, subject_key, json_from_text(subject));
    put(line, "message", json_from_text(message));
    return line;
}

json_t *json_from_verdict(const Verdict *verdict)
{
    if (verdict->refusal) {
        return json_from_error("submission", verdict->submission, verdict->refusal);
    }
    json_t *line = json_new_line("verdict");
    put(line, "problem", json_from_text(verdict->problem->name));
    put(line, "problem_hash", json_from_text(verdict->problem->snapshot.hash));
    put(line, "submission", json_from_text(verdict->submission));
    put(line, "language", text_or_null(verdict->language ? verdict->language->id : NULL));
    if (verdict->language_reason) {
        put(line, "language_reason", json_from_text(verdict->language_reason));
    }
    put(line, "mode", json_string(verdict->mode == MODE_FUNCTION ? "function" : "program"));
    put(line, "verdict", json_string(verdict_code_name(verdict->code)));
    put(line, "message", json_from_text(verdict->message));
    put(line, "judge_message", json_from_text(verdict->judge_message));
    put(line, "score", json_from_number(verdict->score));
    put(line, "max_score", json_from_number(verdict->max_score));
    put_usage(line, verdict->cpu_ms, verdict->wall_ms, verdict->memory_kib);
    put_setting(line, &verdict->limits, verdict->isolation);
    if (verdict->worker) {
        put(line, "worker", json_from_text(verdict->worker));
    }
    if (verdict->is_remembered) {
        put(line, "remembered", json_true());
    }
    put(line, "compile", from_compilation(&verdict->compilation));
    put(line, "groups", from_groups(verdict->groups));
    put(line, "tests", from_tests(verdict->tests));
    put(line, "not_run", name_tests(verdict->not_run));
    return line;
}

json_t *json_from_execution(const Outcome *outcome, const Limits *limits, Isolation isolation)
{
    json_t *line = json_new_line("exec");
    put_outcome(line, outcome);
    put_setting(line, limits, isolation);
    return line;
}

json_t *json_from_generated(const Problem *problem, const GenerateResult *generated)
{
    json_t *line = json_new_line("generated");
    put(line, "problem", json_from_text(problem->name));
    put(line, "folder", json_from_text(generated->folder));
    put(line, "tests", json_integer(generated->tests));
    put(line, "generated", json_integer(generated->made));
    put(line, "differences", json_from_texts(generated->differences));
    return line;
}

static json_t *from_checks(const MachineCheckItem *checks, size_t count)
{
    static const char *const HEALTHS[] = {"works", "missing", "broken", "not_tried", "installed"};
    json_t *list = json_array();
    for (const MachineCheckItem *check = checks; check < checks + count; check++) {
        json_array_append_new(list, json_pack("{so ss so so}", "name", json_from_text(check->name),
                                              "status", HEALTHS[check->health], "detail",
                                              json_from_text(check->detail), "fix",
                                              text_or_null(check->fix)));
    }
    return list;
}

json_t *json_from_machine_check(const MachineCheck *machine)
{
    json_t *line = json_new_line("doctor");
    put(line, "isolation",
        text_or_null(machine->chosen < 0 ? NULL : ISOLATION_NAMES[machine->chosen]));
    put(line, "cores", json_integer(machine->cores));
    put(line, "free_memory_kib", json_from_number(machine->free_kib));
    put(line, "isolations", from_checks(machine->isolations, ISOLATION_COUNT));
    put(line, "languages", from_checks(machine->languages, machine->language_count));
    put(line, "frameworks", from_checks(machine->frameworks, machine->framework_count));
    return line;
}
