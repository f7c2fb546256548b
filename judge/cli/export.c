#include "authoring/export.h"
#include "cli/cli.h"
#include "problem/load.h"
#include "report/json.h"
#include "report/terminal.h"

static void print_result(const Problem *problem, ExportOptions options, const Exported *exported,
                         bool json)
{
    const char *format = export_format_name(options.format);
    if (!json) {
        terminal_cell(stdout, STYLE_BOLD, 0, "%s", problem->name);
        terminal_print(stdout, STYLE_PLAIN, ": wrote %s (%s; tests: %zu, examples: %zu)\n",
                       options.out, format, exported->tests, exported->examples);
        return;
    }
    json_write_line(stdout,
                    json_pack("{si ss so ss so ss si si so so}", "schema", 1, "type", "exported",
                              "problem", json_from_text(problem->name), "format", format, "out",
                              json_from_text(options.out), "package", exported->package, "tests",
                              (int)exported->tests, "examples", (int)exported->examples, "left_out",
                              json_from_texts(exported->left_out), "warnings",
                              json_from_texts(problem->warnings)));
}

static bool export_one(const Invocation *invocation, ExportOptions options, GError **error)
{
    g_autoptr(Engine) engine = engine_new(invocation->languages, invocation->engine, error);
    g_autoptr(Problem) problem =
        engine ? problem_load(invocation->operands[0], LOAD_TO_JUDGE, error) : NULL;
    if (!problem) {
        return false;
    }
    g_auto(Exported) exported = {0};
    bool written = export_problem(engine, problem, options, &exported, error);
    terminal_end_progress();
    if (written) {
        print_result(problem, options, &exported, invocation->json);
        cli_print_warnings(problem);
    }
    return written;
}

static Status export_main(const Command *command, char **arguments)
{
    g_autofree char *format = NULL;
    g_autofree char *out = NULL;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format, "2025-09, legacy or handout", "FORMAT"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "A .zip or .kpp, or else a new folder", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    if (!cli_parse(command, arguments, entries, 1, &invocation, &error)) {
        return cli_fail(error);
    }
    ExportOptions options = {
        .out = out, .generating = cli_show_generating, .judging = terminal_progress};
    if (!format || !out || invocation.operands[1]) {
        error_input(&error, "export takes one problem, --format and --out\nExample: %s",
                    command->example);
    } else if (export_parse_format(format, &options.format, &error) &&
               export_one(&invocation, options, &error)) {
        return STATUS_OK;
    }
    if (invocation.json) {
        json_write_line(stdout, json_from_error("problem", invocation.operands[0], error->message));
    }
    return cli_fail(error);
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .operands = "PROBLEM",
    .summary = "Write a problem as a package for other judges, or a handout for students",
    .example = "judge export jump-game --format legacy --out jumpgame.zip",
    .main = export_main,
};
