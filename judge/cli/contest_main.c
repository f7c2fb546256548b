/* judge-contest: the subcommands that need HTTP or SQLite, which judge hands over to. */
#include "base/terminal.h"
#include "cli/backup.h"
#include "cli/import.h"
#include "cli/restore.h"
#include "cli/serve.h"
#include "cli/submit.h"

#include <locale.h>
#include <signal.h>

static const struct {
    const Command *command;
    CommandMain *main;
} COMMANDS[] = {
    {&SERVE_COMMAND, serve_main},   {&SUBMIT_COMMAND, submit_main},
    {&BACKUP_COMMAND, backup_main}, {&RESTORE_COMMAND, restore_main},
    {&IMPORT_COMMAND, import_main},
};

int main(int count, char **arguments)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t index = 0; count > 1 && index < G_N_ELEMENTS(COMMANDS); index++) {
        if (strcmp(arguments[1], COMMANDS[index].command->name) == 0) {
            return (int)cli_run(COMMANDS[index].command, arguments + 1, COMMANDS[index].main);
        }
    }
    terminal_message("error", "this is a part of judge; run `judge serve` or `judge submit`");
    return STATUS_UNUSABLE;
}
