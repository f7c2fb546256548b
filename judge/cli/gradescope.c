#include "base/file.h"
#include "cli/judging.h"
#include "grading/gradescope/results_json.h"
#include "report/json.h"

static json_t *grade(const Invocation *invocation, const char *folder, GError **error)
{
    /* A folder that cannot be read is the caller's mistake, and must not become a score of 0. */
    g_auto(GStrv) names = file_list(folder, error);
    if (!names) {
        return NULL;
    }
    g_autoptr(Assignment) assignment = assignment_load(invocation->operands[0], error);
    if (!assignment) {
        return NULL;
    }
    g_autoptr(Engine) engine = engine_new(invocation->languages, invocation->engine, error);
    g_auto(ClassJudge) class_judge = {
        .engine = engine,
        .assignment = assignment,
        .explain_seconds = judging_explain_seconds(invocation),
    };
    if (!engine || !judging_prepare_assignment(engine, assignment, error)) {
        return NULL;
    }
    if (!class_judge_prepare(&class_judge, error)) {
        return NULL;
    }
    judging_print_warnings(assignment);
    return results_json_make(&class_judge, folder, error);
}

static Status gradescope_main(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    const char *folder = invocation->operands[1];
    json_t *results = grade(invocation, folder, &error);
    if (!results) {
        return cli_fail(error);
    }
    json_write_line(stdout, results);
    return STATUS_OK;
}

const Command GRADESCOPE_COMMAND = {
    .name = "gradescope",
    .summary = "Grade one student's folder, and print Gradescope's results.json",
    .example = "judge gradescope homework homework/class/student-1",
    .operands = {{.name = "PROBLEM|ASSIGNMENT", .kind = ARGUMENT_PROBLEM},
                 {.name = "FOLDER", .kind = ARGUMENT_FOLDER}},
    .takes = "one assignment and one folder",
    .flags = {&NO_EXPLAIN_FLAG, &BUDGET_EACH_FLAG, &JOBS_FLAG, &ISOLATION_FLAG},
    .main = gradescope_main,
};
