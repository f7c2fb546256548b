#include "cli/judging.h"

#include "base/terminal.h"
#include "engine/function/function.h"
#include "engine/prepare.h"
#include "engine/time_limit.h"
#include "grading/assignment/unit_tested_tasks.h"
#include "grading/judging/class_judge.h"
#include "problem/formats/load.h"

const Range BUDGET_RANGE = {0.1, 3600, "a number of seconds"};

static const char *const MODES[] = {
    [MODE_AUTO] = "auto", [MODE_PROGRAM] = "program", [MODE_FUNCTION] = "function", NULL};

const Flag LANGUAGE_FLAG = {
    .name = "language",
    .value = {.name = "ID", .kind = ARGUMENT_LANGUAGE},
    .help = "The submissions' language (default: by extension)",
};

const Flag TIME_LIMIT_FLAG = {
    .name = "time-limit",
    .value = {.name = "SECONDS", .kind = ARGUMENT_NUMBER, .range = &TIME_LIMIT_RANGE},
    .help = "CPU time for each test, in place of the problem's",
};

const Flag MEMORY_LIMIT_FLAG = {
    .name = "memory-limit",
    .value = {.name = "MIB", .kind = ARGUMENT_NUMBER, .range = &MEMORY_LIMIT_RANGE},
    .help = "Memory for each test, in place of the problem's",
};

const Flag MODE_FLAG = {
    .name = "mode",
    .value = {.name = "MODE", .kind = ARGUMENT_CHOICE, .choices = MODES},
    .help = "auto (default), program or function",
};

const Flag NO_EXPLAIN_FLAG = {
    .name = "no-explain",
    .help = "Do not look for the causes of failures",
};

const Flag BUDGET_EACH_FLAG = {
    .name = "budget",
    .value = {.name = "SECONDS", .kind = ARGUMENT_NUMBER, .range = &BUDGET_RANGE},
    .help = "How long to look for each cause (default: 5)",
};

static void apply_limits(const Invocation *invocation, ProblemLimits *limits)
{
    if (invocation_has(invocation, &TIME_LIMIT_FLAG)) {
        problem_limits_set_seconds(limits, invocation_number(invocation, &TIME_LIMIT_FLAG, 0));
    }
    limits->memory_mib = invocation_number(invocation, &MEMORY_LIMIT_FLAG, limits->memory_mib);
}

Problem *judging_load(const Invocation *invocation, JobOptions *options, GError **error)
{
    g_autoptr(Problem) problem = problem_load(invocation->operands[0], LOAD_TO_JUDGE, error);
    if (!problem) {
        return NULL;
    }
    const char *language = invocation_text(invocation, &LANGUAGE_FLAG);
    options->language = language ? languages_find(invocation->languages, language, error) : NULL;
    if (language && !options->language) {
        return NULL;
    }
    options->mode = invocation_choice(invocation, &MODE_FLAG);
    if (options->mode == MODE_FUNCTION && !function_check_offered(problem, error)) {
        return NULL;
    }
    apply_limits(invocation, &problem->limits);
    return g_steal_pointer(&problem);
}

double judging_explain_seconds(const Invocation *invocation)
{
    if (invocation_has(invocation, &NO_EXPLAIN_FLAG)) {
        return 0;
    }
    return invocation_number(invocation, &BUDGET_EACH_FLAG, CLASS_JUDGE_EXPLAIN_SECONDS);
}

bool judging_prepare_tests(Engine *engine, Problem *problem, GError **error)
{
    bool ready = prepare_problem(engine, problem, cli_show_generating, error);
    terminal_end_progress();
    for (size_t index = 0; index < problem->unchecked->len; index++) {
        problem_warn(problem, "%s", (const char *)problem->unchecked->pdata[index]);
    }
    problem_print_warnings(problem);
    return ready;
}

bool judging_prepare_limit(Engine *engine, Problem *problem, GError **error)
{
    bool ready = true;
    if (problem->limits.source == TIME_LIMIT_UNKNOWN) {
        ready = time_limit_recall_or_derive(engine, problem, terminal_progress, error);
    }
    terminal_end_progress();
    problem_print_warnings(problem);
    if (ready && problem->limits.source == TIME_LIMIT_DERIVED) {
        terminal_message(
            "note",
            "%s: the time limit of %.10g s was derived from the package's solutions on "
            "%s; `judge verify --pin` stores it",
            problem->name, problem->limits.seconds,
            engine->executor ? "the workers" : "this machine");
    }
    return ready;
}

bool judging_prepare(Engine *engine, Problem *problem, GError **error)
{
    return judging_prepare_tests(engine, problem, error) &&
           judging_prepare_limit(engine, problem, error);
}

bool judging_prepare_assignment(Engine *engine, const Assignment *assignment, GError **error)
{
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        if (!judging_prepare(engine, assignment_task(assignment, index)->problem, error)) {
            return false;
        }
    }
    return unit_tested_tasks_settle(engine, assignment, error);
}

void judging_print_warnings(const Assignment *assignment)
{
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        problem_print_warnings(assignment_task(assignment, index)->problem);
    }
}
