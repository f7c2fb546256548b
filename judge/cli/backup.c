/* judge backup: saves a site or a contest's folder in one file. */
#include "cli/backup.h"

#include "base/json.h"
#include "base/terminal.h"
#include "site/backup/backup_file.h"

Status backup_main(const Invocation *invocation)
{
    const char *folder = invocation->operands[0];
    const char *path = invocation->operands[1];
    g_autoptr(GError) error = NULL;
    if (!backup_file_save(folder, path, &error)) {
        return cli_fail(error);
    }
    if (invocation->json) {
        json_t *line = json_new_line("saved");
        json_object_set_new(line, "file", json_from_text(path));
        json_write_line(stdout, line);
    } else {
        terminal_print(stdout, STYLE_PLAIN,
                       "Saved %s in %s. Keep it private: it has the logins and the secret tests.\n",
                       folder, path);
    }
    return cli_flush_results(STATUS_OK);
}
