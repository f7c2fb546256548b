#include "engine/function/starter.h"
#include "base/json.h"
#include "base/terminal.h"
#include "cli/cli.h"
#include "engine/function/function.h"
#include "problem/formats/load.h"

static const Flag LANGUAGE_FLAG = {
    .name = "language",
    .value = {.name = "ID", .kind = ARGUMENT_LANGUAGE},
    .help = "Print only this language's code (default: all)",
};

static void print_starter(const Problem *problem, const Language *language, bool json, bool titled)
{
    g_autofree char *code = starter_code(problem->description, language);
    const char *file = starter_file_name(language);
    if (json) {
        json_write_line(stdout, json_pack("{si ss so ss ss ss}", "schema", 1, "type", "starter",
                                          "problem", json_from_text(problem->name), "language",
                                          language->id, "file", file, "code", code));
    } else if (titled) {
        terminal_print(stdout, STYLE_BOLD, "%s (%s)\n", file, language->id);
        printf("%s\n", code);
    } else {
        fputs(code, stdout);
    }
}

/* PyPy shares Python's, which is shown once. */
static void print_all(const Problem *problem, const Invocation *invocation)
{
    const char *previous = NULL;
    for (size_t index = 0; index < invocation->languages->len; index++) {
        const Language *language = invocation->languages->pdata[index];
        const char *file = starter_file_name(language);
        if (file && (file != previous || invocation->json)) {
            print_starter(problem, language, invocation->json, true);
        }
        previous = file;
    }
}

static bool show(const Invocation *invocation, const char *language_id, GError **error)
{
    g_autoptr(Problem) problem = problem_load(invocation->operands[0], LOAD_TO_JUDGE, error);
    if (!problem || !function_check_offered(problem, error)) {
        return false;
    }
    if (!language_id) {
        print_all(problem, invocation);
        return true;
    }
    const Language *language = languages_find(invocation->languages, language_id, error);
    if (!language || !starter_check_language(language, error)) {
        return false;
    }
    print_starter(problem, language, invocation->json, false);
    return true;
}

static Status starter_main(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    const char *language = invocation_text(invocation, &LANGUAGE_FLAG);
    return show(invocation, language, &error) ? STATUS_OK : cli_fail(error);
}

const Command STARTER_COMMAND = {
    .name = "starter",
    .summary = "Print the function to fill in, for a problem that takes one",
    .example = "judge starter jump-game --language python3 > solution.py",
    .operands = {{.name = "PROBLEM", .kind = ARGUMENT_PROBLEM}},
    .takes = "one problem",
    .flags = {&LANGUAGE_FLAG, &JSON_FLAG},
    .main = starter_main,
};
