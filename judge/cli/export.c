#include "authoring/export/export.h"
#include "authoring/verify/parallel_verify.h"
#include "authoring/verify/verify_table.h"
#include "base/terminal.h"
#include "cli/judging.h"
#include "grading/assignment/assignment_handout.h"
#include "grading/gradescope/autograder.h"
#include "problem/formats/load.h"
#include "report/json.h"

static const char *const FORMATS[] = {EXPORT_FORMAT_NAMES, AUTOGRADER_FORMAT, NULL};

static const Flag FORMAT_FLAG = {
    .name = "format",
    .value = {.name = "FORMAT", .kind = ARGUMENT_TEXT, .choices = FORMATS},
    .help = EXPORT_FORMAT_LIST " or " AUTOGRADER_FORMAT,
};

static const Flag OUT_FLAG = {
    .name = "out",
    .value = {.name = "FILE", .kind = ARGUMENT_FILE},
    .help = "A .zip or .kpp, or else a new folder",
};

static const Flag NO_VERIFY_FLAG = {
    .name = "no-verify",
    .help = "Write a package without verifying the problem first",
};

typedef struct {
    bool json;
    bool passes;
} ExportVerification;

static void report_verification(const Verification *verification, void *context)
{
    ExportVerification *result = context;
    terminal_end_progress();
    result->passes = verification_passes(verification, false);
    if (!result->passes && !result->json) {
        verify_table_print(verification);
    }
}

static bool verify_first(Engine *engine, const void *context, GError **error)
{
    const Invocation *invocation = context;
    g_autoptr(VerifyCache) cache = verify_cache_new(engine, false);
    VerifyOptions options = {
        .cache = cache, .generating = cli_show_generating, .judging = terminal_progress};
    ExportVerification result = {.json = invocation->json};
    parallel_verify_run(engine, invocation->operands, &options, report_verification, &result);
    return result.passes ||
           error_input(error,
                       "%s: does not pass `judge verify`, so nothing is written; mend it, or "
                       "export it with --no-verify",
                       invocation->operands[0]);
}

/* What was written, and from what. */
typedef struct {
    const char *name;
    const char *format;
    const char *out;
    const GPtrArray *warnings;
} ExportSummary;

static void print_result(ExportSummary summary, const ExportResult *exported, bool json)
{
    if (!json) {
        terminal_cell(stdout, STYLE_BOLD, 0, "%s", summary.name);
        terminal_print(stdout, STYLE_PLAIN, ": wrote %s (%s; tests: %zu, submissions: %zu)\n",
                       summary.out, summary.format, exported->tests, exported->examples);
        return;
    }
    json_write_line(stdout,
                    json_pack("{si ss so ss so ss si si so so}", "schema", 1, "type", "exported",
                              "problem", json_from_text(summary.name), "format", summary.format,
                              "out", json_from_text(summary.out), "package", exported->package_name,
                              "tests", (int)exported->tests, "examples", (int)exported->examples,
                              "left_out", json_from_texts(exported->left_out), "warnings",
                              json_from_texts(summary.warnings)));
}

static void print_assignment_result(const Invocation *invocation, const Assignment *assignment,
                                    const char *format, const ExportResult *exported)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new();
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        g_ptr_array_extend(warnings, assignment_task(assignment, index)->problem->warnings, NULL,
                           NULL);
    }
    judging_print_warnings(assignment);
    ExportSummary summary = {assignment->title, format, invocation_text(invocation, &OUT_FLAG),
                             warnings};
    print_result(summary, exported, invocation->json);
}

static bool write_problem(const Invocation *invocation, const ExportFormat *format, Engine *engine,
                          ExportOptions options, GError **error)
{
    g_autoptr(Problem) problem = problem_load(invocation->operands[0], LOAD_TO_JUDGE, error);
    if (!problem) {
        return false;
    }
    g_auto(ExportResult) exported = {0};
    bool written = export_problem(format, engine, problem, options, &exported, error);
    terminal_end_progress();
    if (written) {
        ExportSummary summary = {problem->name, format->name, options.out, problem->warnings};
        print_result(summary, &exported, invocation->json);
        problem_print_warnings(problem);
    }
    return written;
}

static bool write_assignment(const Invocation *invocation, const ExportFormat *format,
                             Engine *engine, ExportOptions options, GError **error)
{
    g_autoptr(Assignment) assignment = assignment_load(invocation->operands[0], error);
    if (!assignment) {
        return false;
    }
    if (!format->holds_assignment) {
        return error_input(error,
                           "%s: is an assignment, and a %s package holds one problem; export each "
                           "problem by itself, or use --format handout or gradescope",
                           assignment->title, format->name);
    }
    g_auto(ExportResult) exported = {0};
    bool written = assignment_handout_write(engine, assignment, options, &exported, error);
    terminal_end_progress();
    if (written) {
        print_assignment_result(invocation, assignment, format->name, &exported);
    }
    return written;
}

static bool export_files(const Invocation *invocation, const char *format_name, const char *out,
                         GError **error)
{
    const ExportFormat *format = export_find_format(format_name, error);
    const char *argument = invocation->operands[0];
    g_autofree char *assignment_file = NULL;
    if (!format || !assignment_find_file(argument, &assignment_file, error)) {
        return false;
    }
    g_autoptr(Engine) engine = engine_new(invocation->languages, invocation->engine, error);
    if (!engine) {
        return false;
    }
    ExportOptions options = {
        .out = out,
        .generating = cli_show_generating,
        .judging = terminal_progress,
        .verify = invocation_has(invocation, &NO_VERIFY_FLAG) ? NULL : verify_first,
        .verify_context = invocation,
    };
    /* A folder with "problems: [.]" is both, and a package holds only the problem. */
    if (!assignment_file || (!format->holds_assignment && find_is_problem(argument))) {
        return write_problem(invocation, format, engine, options, error);
    }
    return write_assignment(invocation, format, engine, options, error);
}

static bool export_autograder(const Invocation *invocation, const char *out, GError **error)
{
    if (!autograder_check_target(out, error)) {
        return false;
    }
    g_autoptr(Assignment) assignment = assignment_load(invocation->operands[0], error);
    if (!assignment) {
        return false;
    }
    g_autoptr(Engine) engine = engine_new(invocation->languages, invocation->engine, error);
    if (!engine) {
        return false;
    }
    if (!judging_prepare_assignment(engine, assignment, error) ||
        !autograder_write(engine, assignment, out, error)) {
        return false;
    }
    g_auto(ExportResult) exported = {g_strdup("autograder"), .left_out = g_ptr_array_new()};
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        const Problem *problem = assignment_task(assignment, index)->problem;
        exported.tests += problem->tests->len;
        exported.examples += problem->examples->len;
    }
    print_assignment_result(invocation, assignment, AUTOGRADER_FORMAT, &exported);
    return true;
}

static bool export_as_asked(const Invocation *invocation, GError **error)
{
    const char *format = invocation_text(invocation, &FORMAT_FLAG);
    const char *out = invocation_text(invocation, &OUT_FLAG);
    if (!invocation_require(invocation, &FORMAT_FLAG, error) ||
        !invocation_require(invocation, &OUT_FLAG, error)) {
        return false;
    }
    if (g_ascii_strcasecmp(format, AUTOGRADER_FORMAT) == 0) {
        return export_autograder(invocation, out, error);
    }
    return export_files(invocation, format, out, error);
}

static Status export_main(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    if (export_as_asked(invocation, &error)) {
        return STATUS_OK;
    }
    if (invocation->json) {
        json_write_line(stdout,
                        json_from_error("problem", invocation->operands[0], error->message));
    }
    return cli_fail(error);
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .summary = "Write a problem as a package, a handout or a Gradescope autograder",
    .example = "judge export jump-game --format domjudge --out jumpgame.zip",
    .operands = {{.name = "PROBLEM|ASSIGNMENT", .kind = ARGUMENT_PROBLEM}},
    .takes = "one problem or assignment, --format and --out",
    .flags = {&FORMAT_FLAG, &OUT_FLAG, &NO_VERIFY_FLAG, &JSON_FLAG, &JOBS_FLAG, &ISOLATION_FLAG},
    .main = export_main,
};
