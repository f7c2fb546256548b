#include "base/file.h"
#include "cli/judging.h"
#include "gradescope/results.h"
#include "report/json.h"

static bool check_operands(const Command *command, char *const *operands, GError **error)
{
    if (operands[2]) {
        return error_input(error, "gradescope takes one assignment and one folder\nExample: %s",
                           command->example);
    }
    g_auto(GStrv) names = file_list(operands[1], error);
    return names != NULL;
}

/* With an engine of its own, so that no box that made answers still holds a solver afterwards. */
static bool prepare(const Invocation *invocation, const Assignment *assignment, GError **error)
{
    g_autoptr(Engine) engine = engine_new(invocation->languages, invocation->engine, error);
    return engine && judging_prepare_assignment(engine, assignment, error);
}

static json_t *grade(const Invocation *invocation, double budget_seconds, GError **error)
{
    g_autoptr(Assignment) assignment = assignment_load(invocation->operands[0], error);
    g_autoptr(Engine) engine = assignment && prepare(invocation, assignment, error)
                                   ? engine_new(invocation->languages, invocation->engine, error)
                                   : NULL;
    g_auto(Examiner) examiner = {engine, assignment, .explain_seconds = budget_seconds};
    if (!engine || !examiner_prepare(&examiner, error)) {
        return NULL;
    }
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        cli_print_warnings(assignment_task(assignment, index)->problem);
    }
    return results_make(&examiner, invocation->operands[1], error);
}

static Status gradescope_main(const Command *command, char **arguments)
{
    g_autofree char *budget = NULL;
    gboolean no_explain = FALSE;
    const GOptionEntry entries[] = {
        {"no-explain", 0, 0, G_OPTION_ARG_NONE, &no_explain, "Do not look for causes", NULL},
        {"budget", 0, 0, G_OPTION_ARG_FILENAME, &budget, "How long to look for each (default: 5)",
         "SECONDS"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    double seconds = EXAM_EXPLAIN_SECONDS;
    bool parsed = cli_parse(command, arguments, entries, 2, &invocation, &error) &&
                  check_operands(command, invocation.operands, &error) &&
                  cli_number("--budget", budget, BUDGET_RANGE, &seconds, &error);
    json_t *results = parsed ? grade(&invocation, no_explain ? 0 : seconds, &error) : NULL;
    if (!results) {
        return cli_fail(error);
    }
    json_write_line(stdout, results);
    return STATUS_OK;
}

const Command GRADESCOPE_COMMAND = {
    .name = "gradescope",
    .operands = "PROBLEM|ASSIGNMENT FOLDER",
    .summary = "Grade one student's folder, and print Gradescope's results.json",
    .example = "judge gradescope homework homework/class/student-1",
    .main = gradescope_main,
};
