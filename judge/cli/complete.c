#include "cli/complete.h"

#include "language/languages.h"
#include "problem/formats/find.h"

#include <stdio.h>

static void offer_words(const char *const *words)
{
    for (const char *const *word = words; word && *word; word++) {
        puts(*word);
    }
}

static void offer_commands(const Command *const *commands)
{
    puts("nothing");
    for (const Command *const *command = commands; *command; command++) {
        printf("%s\t%s\n", (*command)->name, (*command)->summary);
    }
}

static void offer_flags(const Command *command)
{
    puts("nothing");
    for (const Flag *const *flag = command->flags; *flag; flag++) {
        printf("--%s\t%s\n", (*flag)->name, (*flag)->help);
    }
    puts("--help\tShow the options and an example");
}

static void offer_languages(void)
{
    g_autoptr(Languages) languages = languages_load(NULL);
    for (size_t index = 0; languages && index < languages->len; index++) {
        const Language *language = languages->pdata[index];
        printf("%s\t%s\n", language->id, language->name);
    }
}

static void offer_value(const ArgumentSpec *value)
{
    if (value->kind == ARGUMENT_FILE || value->kind == ARGUMENT_PROBLEM) {
        puts("files");
    } else {
        puts(value->kind == ARGUMENT_FOLDER ? "folders" : "nothing");
    }
    offer_words(value->choices);
    if (value->kind == ARGUMENT_PROBLEM) {
        g_auto(GStrv) names = find_bundled_names();
        offer_words((const char *const *)names);
    } else if (value->kind == ARGUMENT_LANGUAGE) {
        offer_languages();
    }
}

/* What the last of `words` must be, or NULL if it can only be a flag. */
static const ArgumentSpec *find_expected(const Command *command, char *const *words)
{
    size_t operands = 0;
    bool flags_ended = false;
    char *const *word = words;
    for (; word[1]; word++) {
        const Flag *flag = flags_ended ? NULL : command_find_flag(command, *word);
        if (flag && flag->value.name && !strchr(*word, '=')) {
            word++;
            if (!word[1]) {
                return &flag->value;
            }
        } else if (flags_ended || **word != '-' || strcmp(*word, "-") == 0) {
            operands++;
        } else if (strcmp(*word, "--") == 0) {
            flags_ended = true;
        }
    }
    if (flags_ended || **word != '-') {
        return command_operand(command, operands);
    }
    const Flag *flag = strchr(*word, '=') ? command_find_flag(command, *word) : NULL;
    return flag ? &flag->value : NULL;
}

void complete_print(const Command *const *commands, char *const *words)
{
    if (!words[0] || !words[1]) {
        offer_commands(commands);
        puts("help\tShow the commands, or one's options\n"
             "--help\tShow the commands\n"
             "--version\tShow the version");
        return;
    }
    if (strcmp(words[0], "help") == 0 && !words[2]) {
        offer_commands(commands);
        return;
    }
    const Command *command = command_find(commands, words[0]);
    const ArgumentSpec *value = command ? find_expected(command, words + 1) : NULL;
    if (value) {
        offer_value(value);
    } else if (command) {
        offer_flags(command);
    } else {
        puts("nothing");
    }
}
