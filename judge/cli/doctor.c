#include "base/terminal.h"
#include "cli/cli.h"
#include "report/json.h"

enum { NAME_WIDTH = 14, HEALTH_WIDTH = 11, DETAIL_LINES = 12 };

static void print_check(const MachineCheckItem *check, const char *note)
{
    static const struct {
        const char *word;
        Style style;
    } HEALTHS[] = {
        [HEALTH_WORKS] = {"works", STYLE_GOOD},
        [HEALTH_MISSING] = {"missing", STYLE_NOTICE},
        [HEALTH_BROKEN] = {"fails", STYLE_BAD},
        [HEALTH_NOT_TRIED] = {"not tried", STYLE_FAINT},
    };
    terminal_cell(stdout, STYLE_PLAIN, NAME_WIDTH, "  %s ", check->name);
    terminal_cell(stdout, HEALTHS[check->health].style, HEALTH_WIDTH, "%s",
                  HEALTHS[check->health].word);
    if (check->detail && strchr(check->detail, '\n')) {
        putchar('\n');
        terminal_block(stdout, NAME_WIDTH, check->detail, DETAIL_LINES);
    } else {
        terminal_print(stdout, STYLE_PLAIN, "%s\n", check->detail ?: note);
    }
    if (check->fix) {
        terminal_print(stdout, STYLE_PLAIN, "%*sfix: %s\n", NAME_WIDTH, "", check->fix);
    }
}

static void print_machine_check(const MachineCheck *machine)
{
    static const char *const NOTES[] = {"available", "available", "only when asked for"};
    terminal_print(stdout, STYLE_BOLD, "Isolation\n");
    for (int kind = 0; kind < ISOLATION_COUNT; kind++) {
        print_check(&machine->isolations[kind], kind == machine->chosen ? "in use" : NOTES[kind]);
    }
    terminal_print(stdout, STYLE_BOLD, "Languages\n");
    for (size_t index = 0; index < machine->language_count; index++) {
        print_check(&machine->languages[index], "there is no sandbox to try it in");
    }
    terminal_print(stdout, STYLE_BOLD, "Machine\n");
    printf("  %u core%s, %.1f GiB of free memory\n", machine->cores, machine->cores == 1 ? "" : "s",
           machine->free_kib / 1024.0 / 1024.0);
}

/* A language that is not installed is no fault: each is optional. */
static Status status_of(const MachineCheck *machine)
{
    if (machine->chosen < 0) {
        return STATUS_JUDGE_ERROR;
    }
    for (size_t index = 0; index < machine->language_count; index++) {
        if (machine->languages[index].health == HEALTH_BROKEN) {
            return STATUS_NOT_ACCEPTED;
        }
    }
    return STATUS_OK;
}

static Status doctor(const Invocation *invocation)
{
    g_autoptr(MachineCheck) machine = machine_check_run(invocation->languages, invocation->engine);
    if (invocation->json) {
        json_write_line(stdout, json_from_machine_check(machine));
    } else {
        print_machine_check(machine);
    }
    return status_of(machine);
}

const Command DOCTOR_COMMAND = {
    .name = "doctor",
    .summary = "Try the sandbox and each language, and say how to fix what fails",
    .example = "judge doctor",
    .takes = "only options",
    .flags = {&JSON_FLAG, &JOBS_FLAG, &ISOLATION_FLAG},
    .main = doctor,
};
