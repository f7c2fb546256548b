#include "report/doctor_table.h"

#include "base/terminal.h"

enum { NAME_WIDTH = 14, HEALTH_WIDTH = 11, DETAIL_LINES = 12 };

static void print_check(const MachineCheckItem *check, const char *default_detail)
{
    static const struct {
        const char *word;
        TerminalStyle style;
    } HEALTHS[] = {
        [HEALTH_WORKS] = {"works", STYLE_GOOD},
        [HEALTH_MISSING] = {"missing", STYLE_NOTICE},
        [HEALTH_BROKEN] = {"fails", STYLE_BAD},
        [HEALTH_NOT_TRIED] = {"not tried", STYLE_FAINT},
        [HEALTH_INSTALLED] = {"installed", STYLE_GOOD},
    };
    terminal_cell(stdout, STYLE_PLAIN, NAME_WIDTH, "  %s ", check->name);
    terminal_cell(stdout, HEALTHS[check->health].style, HEALTH_WIDTH, "%s",
                  HEALTHS[check->health].word);
    if (check->detail && strchr(check->detail, '\n')) {
        putchar('\n');
        terminal_block(stdout, NAME_WIDTH, check->detail, DETAIL_LINES);
    } else {
        terminal_print(stdout, STYLE_PLAIN, "%s\n", check->detail ?: default_detail);
    }
    if (check->fix) {
        terminal_print(stdout, STYLE_PLAIN, "%*sfix: %s\n", NAME_WIDTH, "", check->fix);
    }
}

void doctor_table_print(const MachineCheck *machine)
{
    static const char *const UNUSED[] = {"available", "available", "only when asked for"};
    terminal_print(stdout, STYLE_BOLD, "Isolation\n");
    for (int kind = 0; kind < ISOLATION_COUNT; kind++) {
        print_check(&machine->isolations[kind], kind == machine->chosen ? "in use" : UNUSED[kind]);
    }
    terminal_print(stdout, STYLE_BOLD, "Languages\n");
    for (size_t index = 0; index < machine->language_count; index++) {
        print_check(&machine->languages[index], "there is no sandbox to try it in");
    }
    terminal_print(stdout, STYLE_BOLD, "Frameworks for unit tests\n");
    for (size_t index = 0; index < machine->framework_count; index++) {
        print_check(&machine->frameworks[index], "");
    }
    terminal_print(stdout, STYLE_BOLD, "Machine\n");
    printf("  %u core%s, %.1f GiB of free memory\n", machine->cores, machine->cores == 1 ? "" : "s",
           machine->free_kib / 1024.0 / 1024.0);
}
