/* judge-contest: the subcommands that speak HTTP, which judge hands over to. */
#include "base/terminal.h"
#include "cli/serve.h"
#include "cli/submit.h"

#include <locale.h>
#include <signal.h>

int main(int count, char **arguments)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (count > 1 && strcmp(arguments[1], SERVE_COMMAND.name) == 0) {
        return (int)cli_run(&SERVE_COMMAND, arguments + 1, serve_main);
    }
    if (count > 1 && strcmp(arguments[1], SUBMIT_COMMAND.name) == 0) {
        return (int)cli_run(&SUBMIT_COMMAND, arguments + 1, submit_main);
    }
    terminal_message("error", "this is a part of judge; run `judge serve` or `judge submit`");
    return STATUS_UNUSABLE;
}
