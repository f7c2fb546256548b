/* judge: finds the subcommand, and answers what belongs to none: help, version, completions. */
#include "base/terminal.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/cli.h"
#include "cli/complete.h"

#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <sys/resource.h>

static const Command *const COMMANDS[] = {
    &RUN_COMMAND,      &EXPLAIN_COMMAND, &GRADE_COMMAND,   &GRADESCOPE_COMMAND, &SERVE_COMMAND,
    &SUBMIT_COMMAND,   &BACKUP_COMMAND,  &RESTORE_COMMAND, &IMPORT_COMMAND,     &STANDINGS_COMMAND,
    &PROBLEMS_COMMAND, &STARTER_COMMAND, &GEN_COMMAND,     &VERIFY_COMMAND,     &NEW_COMMAND,
    &EXPORT_COMMAND,   &WORKER_COMMAND,  &EXEC_COMMAND,    &DOCTOR_COMMAND,     NULL,
};

static void print_usage(FILE *stream)
{
    fputs("Usage: judge COMMAND [OPTION...] ...\n\n"
          "Compiles and runs solutions in a sandbox, and gives each a verdict.\n\nCommands:\n",
          stream);
    for (const Command *const *command = COMMANDS; *command; command++) {
        fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    }
    fprintf(stream,
            "\nExample:\n  %s\n\n"
            "For a command's options: judge help COMMAND\nFor the version: judge --version\n",
            RUN_COMMAND.example);
}

static Status refuse_unknown(const char *name)
{
    const char *names[G_N_ELEMENTS(COMMANDS) + 3] = {"help", "--help", "--version"};
    for (size_t index = 0; COMMANDS[index]; index++) {
        names[index + 3] = COMMANDS[index]->name;
    }
    const char *nearest = text_nearest(name, names);
    if (nearest) {
        terminal_message("error", "unknown command \"%s\"; did you mean \"%s\"?", name, nearest);
    } else {
        terminal_message("error", "unknown command \"%s\"; see `judge --help`", name);
    }
    return STATUS_UNUSABLE;
}

static bool asks_for_help(const char *word)
{
    return g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, word);
}

static Status run_command(char **arguments)
{
    const Command *command = command_find(COMMANDS, arguments[0]);
    return command ? cli_run(command, arguments, command->main) : refuse_unknown(arguments[0]);
}

static Status dispatch(char **arguments)
{
    if (strcmp(arguments[0], "--version") == 0) {
        puts("judge " JUDGE_VERSION);
    } else if (strcmp(arguments[0], "__complete") == 0) {
        complete_print(COMMANDS, arguments + 1);
    } else if (!asks_for_help(arguments[0])) {
        return run_command(arguments);
    } else if (arguments[1] && !asks_for_help(arguments[1])) {
        return run_command((char *[]){arguments[1], "--help", NULL});
    } else {
        print_usage(stdout);
    }
    return STATUS_OK;
}

/* Undoes what a parent may have left that would upset the boxes or the results. */
static void reset_inherited_state(void)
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
    reset_inherited_state();
    if (count < 2) {
        print_usage(stderr);
        return STATUS_UNUSABLE;
    }
    return (int)cli_flush_results(dispatch(arguments + 1));
}
