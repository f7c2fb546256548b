/* judge restore: puts a backup into a new folder, or in place of what a site has. */
#include "cli/restore.h"

#include "base/json.h"
#include "base/terminal.h"
#include "site/backup/restoration.h"

static void print_result(const Invocation *invocation, const RestorationResult *result)
{
    if (invocation->json) {
        json_t *line = json_new_line("restored");
        json_object_set_new(line, "made", json_from_text(result->made));
        json_object_set_new(line, "replaced",
                            result->replaced ? json_from_text(result->replaced) : json_null());
        json_write_line(stdout, line);
        return;
    }
    terminal_print(stdout, STYLE_PLAIN, "Restored %s to the backup of %s. Everyone logs in anew.\n",
                   invocation->operands[1], result->made);
    if (result->replaced) {
        terminal_print(stdout, STYLE_PLAIN, "What it had until now is kept in %s.\n",
                       result->replaced);
    }
}

Status restore_main(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Engine) engine = engine_new(invocation->languages, invocation->engine, &error);
    g_auto(RestorationResult) result = {0};
    if (!engine || !restoration_run(engine, invocation->operands[0], invocation->operands[1],
                                    &result, &error)) {
        return cli_fail(error);
    }
    print_result(invocation, &result);
    return cli_flush_results(STATUS_OK);
}
