#include "base/text.h"
#include "base/version.h"
#include "cli/cli.h"
#include "problem/load.h"
#include "report/terminal.h"

#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <sys/resource.h>

static const Command *const COMMANDS[] = {
    &RUN_COMMAND,    &EXPLAIN_COMMAND,   &GRADE_COMMAND,   &GRADESCOPE_COMMAND, &SERVE_COMMAND,
    &SUBMIT_COMMAND, &STANDINGS_COMMAND, &STARTER_COMMAND, &GEN_COMMAND,        &VERIFY_COMMAND,
    &NEW_COMMAND,    &EXPORT_COMMAND,    &WORKER_COMMAND,  &EXEC_COMMAND,       &DOCTOR_COMMAND,
};

static void print_usage(FILE *stream)
{
    fputs("Usage: judge COMMAND [OPTION...] ...\n\n"
          "Compiles and runs solutions in a sandbox, and gives each a verdict.\n\nCommands:\n",
          stream);
    for (size_t index = 0; index < G_N_ELEMENTS(COMMANDS); index++) {
        fprintf(stream, "  %-10s %s\n", COMMANDS[index]->name, COMMANDS[index]->summary);
    }
    g_auto(GStrv) names = find_bundled_names();
    g_autofree char *list = g_strjoinv(", ", names);
    fprintf(stream, "\nBundled problems: %s\nFor a command's options: judge COMMAND --help\n",
            list);
}

static Status dispatch(char **arguments)
{
    const char *name = arguments[0];
    const char *names[G_N_ELEMENTS(COMMANDS) + 1] = {NULL};
    for (size_t index = 0; index < G_N_ELEMENTS(COMMANDS); index++) {
        names[index] = COMMANDS[index]->name;
        if (strcmp(name, names[index]) == 0) {
            return COMMANDS[index]->main(COMMANDS[index], arguments);
        }
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, name)) {
        print_usage(stdout);
        return STATUS_OK;
    }
    if (strcmp(name, "--version") == 0) {
        puts("judge " JUDGE_VERSION);
        return STATUS_OK;
    }
    const char *nearest = text_nearest(name, names);
    if (nearest) {
        terminal_message("error", "unknown command \"%s\"; did you mean \"%s\"?", name, nearest);
    } else {
        terminal_message("error", "unknown command \"%s\"; see `judge --help`", name);
    }
    return STATUS_UNUSABLE;
}

/* Undoes what a parent may have left that would upset the boxes or the results. */
static void settle_process(void)
{
    for (int stream = 0; stream < 3; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDWR);
        }
    }
    signal(SIGCHLD, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    setlocale(LC_CTYPE, "C.UTF-8");
}

int main(int count, char **arguments)
{
    settle_process();
    if (count < 2) {
        print_usage(stderr);
        return STATUS_UNUSABLE;
    }
    Status status = dispatch(arguments + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        terminal_message("error", "cannot write the results to standard output");
        return STATUS_JUDGE_ERROR;
    }
    return (int)status;
}
