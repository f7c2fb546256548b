#include "cli/command.h"

static const Range JOBS_RANGE = {1, 65536, "a number"};
static const char *const ISOLATIONS[] = {"auto", "namespaces", "landlock", "seccomp", NULL};

const Flag JSON_FLAG = {.name = "json", .help = "Print lines of JSON"};

const Flag JOBS_FLAG = {
    .name = "jobs",
    .letter = 'j',
    .value = {.name = "N", .kind = ARGUMENT_WHOLE_NUMBER, .range = &JOBS_RANGE},
    .help = "Use at most N cores (default: all)",
};

const Flag ISOLATION_FLAG = {
    .name = "isolation",
    .value = {.name = "KIND", .kind = ARGUMENT_CHOICE, .choices = ISOLATIONS},
    .help = "auto (default), namespaces, landlock or seccomp",
};

const Command *command_find(const Command *const *commands, const char *name)
{
    while (*commands && strcmp((*commands)->name, name) != 0) {
        commands++;
    }
    return *commands;
}

GPtrArray *command_accepted_flags(const Command *command)
{
    const Flag *common[COMMAND_COMMON_FLAGS] = {&JSON_FLAG, &JOBS_FLAG, &ISOLATION_FLAG};
    GPtrArray *flags = g_ptr_array_new();
    for (const Flag *const *flag = command->flags; *flag; flag++) {
        g_ptr_array_add(flags, (Flag *)*flag);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(common); index++) {
        if (!command_lists_flag(command, common[index])) {
            g_ptr_array_add(flags, (Flag *)common[index]);
        }
    }
    return flags;
}

bool command_lists_flag(const Command *command, const Flag *flag)
{
    for (const Flag *const *listed = command->flags; *listed; listed++) {
        if (*listed == flag) {
            return true;
        }
    }
    return false;
}

const Flag *command_find_flag(const Command *command, const char *word)
{
    g_autofree char *given = g_strndup(word, strcspn(word, "="));
    g_autoptr(GPtrArray) flags = command_accepted_flags(command);
    for (size_t index = 0; index < flags->len; index++) {
        const Flag *flag = flags->pdata[index];
        g_autofree char *long_form = g_strconcat("--", flag->name, NULL);
        const char short_form[] = {'-', flag->letter, '\0'};
        if (strcmp(given, long_form) == 0 || (flag->letter && strcmp(word, short_form) == 0)) {
            return flag;
        }
    }
    return NULL;
}

size_t command_least_operands(const Command *command)
{
    size_t count = 0;
    while (count < COMMAND_MAX_OPERANDS && command->operands[count].name) {
        count++;
    }
    return count;
}

const ArgumentSpec *command_operand(const Command *command, size_t index)
{
    size_t count = command_least_operands(command);
    if (index < count) {
        return &command->operands[index];
    }
    bool repeats = count > 0 && g_str_has_suffix(command->operands[count - 1].name, "...");
    return repeats ? &command->operands[count - 1] : NULL;
}

char *command_operand_names(const Command *command)
{
    const char *names[COMMAND_MAX_OPERANDS + 1] = {NULL};
    for (size_t index = 0; index < COMMAND_MAX_OPERANDS; index++) {
        names[index] = command->operands[index].name;
    }
    return g_strjoinv(" ", (char **)names);
}
