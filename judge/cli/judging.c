#include "cli/judging.h"

#include "engine/prepare.h"
#include "engine/timing.h"
#include "function/function.h"
#include "problem/fingerprint.h"
#include "problem/load.h"
#include "report/terminal.h"

const Range BUDGET_RANGE = {0.1, 3600, "a number of seconds"};

void judging_flags_clear(JudgingFlags *flags)
{
    g_free(flags->language);
    g_free(flags->time_limit);
    g_free(flags->memory_limit);
    g_free(flags->mode);
}

GOptionEntry *judging_entries(JudgingFlags *flags, const GOptionEntry *own)
{
    const GOptionEntry shared[] = {
        {"language", 0, 0, G_OPTION_ARG_FILENAME, &flags->language,
         "The submissions' language (default: by extension)", "ID"},
        {"time-limit", 0, 0, G_OPTION_ARG_FILENAME, &flags->time_limit,
         "CPU time for each test, in place of the problem's", "SECONDS"},
        {"memory-limit", 0, 0, G_OPTION_ARG_FILENAME, &flags->memory_limit,
         "Memory for each test, in place of the problem's", "MIB"},
        {"mode", 0, 0, G_OPTION_ARG_FILENAME, &flags->mode, "auto (default), program or function",
         "MODE"},
    };
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    g_array_append_vals(entries, shared, G_N_ELEMENTS(shared));
    for (; own->long_name; own++) {
        g_array_append_vals(entries, own, 1);
    }
    return (GOptionEntry *)g_array_free(entries, FALSE);
}

static bool parse_mode(const char *text, const Problem *problem, Mode *mode, GError **error)
{
    static const char *const NAMES[] = {"auto", "program", "function"};
    for (*mode = MODE_AUTO; text && g_ascii_strcasecmp(text, NAMES[*mode]) != 0; ++*mode) {
        if (*mode == MODE_FUNCTION) {
            return error_input(error, "--mode must be auto, program or function, not \"%s\"", text);
        }
    }
    return *mode != MODE_FUNCTION || function_check_offered(problem, error);
}

bool judging_apply(const JudgingFlags *flags, const Languages *languages, Problem *problem,
                   JobOptions *options, GError **error)
{
    ProblemLimits *limits = &problem->limits;
    limits->source = flags->time_limit ? TIME_LIMIT_STORED : limits->source;
    options->language = flags->language ? languages_find(languages, flags->language, error) : NULL;
    return (!flags->language || options->language) &&
           parse_mode(flags->mode, problem, &options->mode, error) &&
           cli_number("--time-limit", flags->time_limit, TIME_LIMIT_RANGE, &limits->seconds,
                      error) &&
           cli_number("--memory-limit", flags->memory_limit, MEMORY_LIMIT_RANGE,
                      &limits->memory_mib, error);
}

bool judging_prepare(Engine *engine, Problem *problem, bool needs_hash, GError **error)
{
    bool ready = prepare_problem(engine, problem, cli_show_generating, error) &&
                 (problem->limits.source != TIME_LIMIT_UNKNOWN ||
                  timing_recall_or_derive(engine, problem, terminal_progress, error)) &&
                 (!needs_hash || problem_fingerprint(problem, error));
    terminal_end_progress();
    for (size_t index = 0; index < problem->unchecked->len; index++) {
        problem_warn(problem, "%s", (const char *)problem->unchecked->pdata[index]);
    }
    cli_print_warnings(problem);
    if (ready && problem->limits.source == TIME_LIMIT_DERIVED) {
        terminal_message("note",
                         "the time limit of %.10g s was derived from the package's solutions on "
                         "%s; `judge verify --pin` stores it",
                         problem->limits.seconds,
                         engine->executor ? "the workers" : "this machine");
    }
    return ready;
}

bool judging_prepare_assignment(Engine *engine, const Assignment *assignment, GError **error)
{
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        if (!judging_prepare(engine, assignment_task(assignment, index)->problem, true, error)) {
            return false;
        }
    }
    return true;
}
