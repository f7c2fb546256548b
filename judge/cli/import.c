/* judge import: copies a contest's folder, with its results, into a site. */
#include "cli/import.h"

#include "base/json.h"
#include "base/terminal.h"
#include "site/import/contest_import.h"
#include "site/members/passwords.h"

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void print_lines(const json_t *list, const char *heading, const char *key)
{
    int width = 0;
    for (size_t index = 0; index < json_array_size(list); index++) {
        width = MAX(width, terminal_width(text_of(json_array_get(list, index), key)));
    }
    terminal_print(stdout, STYLE_BOLD, "%s\n", heading);
    for (size_t index = 0; index < json_array_size(list); index++) {
        const json_t *item = json_array_get(list, index);
        fputs("  ", stdout);
        terminal_cell(stdout, STYLE_PLAIN, width, "%s", text_of(item, key));
        terminal_print(stdout, STYLE_PLAIN, "  %s\n", text_of(item, "words"));
    }
}

static void print_report(const json_t *report, const ImportOptions *options)
{
    print_lines(json_object_get(report, "accounts"), "Accounts", "account");
    print_lines(json_object_get(report, "problems"), "Problems", "problem");
    terminal_print(stdout, STYLE_PLAIN, "%s %s into %s as %s. Submissions: %lld.\n",
                   options->is_dry_run ? "Would import" : "Imported", options->contest_folder,
                   options->site_folder, text_of(report, "contest"),
                   json_integer_value(json_object_get(report, "submissions")));
}

Status import_main(const Invocation *invocation)
{
    ImportOptions options = {
        .contest_folder = invocation->operands[0],
        .site_folder = invocation->operands[1],
        .languages = invocation->languages,
        .id = invocation_text(invocation, &IMPORT_ID_FLAG),
        .choices = {.same = invocation_list(invocation, &IMPORT_SAME_FLAG),
                    .new = invocation_list(invocation, &IMPORT_NEW_FLAG),
                    .all_same = invocation_has(invocation, &IMPORT_ALL_SAME_FLAG)},
        .is_dry_run = invocation_has(invocation, &IMPORT_DRY_RUN_FLAG),
    };
    g_autoptr(GError) error = NULL;
    json_auto_t *report = passwords_init(&error) ? contest_import_run(&options, &error) : NULL;
    if (!report) {
        return cli_fail(error);
    }
    if (invocation->json) {
        json_t *line = json_new_line("imported");
        json_object_set_new(line, "is_dry_run", json_boolean(options.is_dry_run));
        json_object_update(line, report);
        json_write_line(stdout, line);
    } else {
        print_report(report, &options);
    }
    return cli_flush_results(STATUS_OK);
}
