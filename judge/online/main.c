#include "online/online.h"
#include "report/terminal.h"

#include <locale.h>
#include <signal.h>

int main(int count, char **arguments)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (count > 1 && strcmp(arguments[1], SERVE_COMMAND.name) == 0) {
        return (int)serve_main(arguments + 1);
    }
    if (count > 1 && strcmp(arguments[1], SUBMIT_COMMAND.name) == 0) {
        return (int)submit_main(arguments + 1);
    }
    terminal_message("error", "this is a part of judge; run `judge serve` or `judge submit`");
    return STATUS_UNUSABLE;
}
