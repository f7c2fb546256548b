#include "language/command.h"

#include "base/text.h"
#include "base/words.h"
#include "box/box_config.h"

/* The JVM takes no more. */
enum { MAX_STACK_MIB = 1024 };

/* Without it, static arrays past 2 GiB fail to link, and what should be MLE is CE. */
#ifdef __x86_64__
static char *const LARGE_ARRAYS[] = {"-mcmodel=medium", NULL};
#else
static char *const LARGE_ARRAYS[] = {NULL};
#endif

/*
 * A collector lets garbage pile up until the heap is full, so the heap must end where the
 * runtime's own memory begins, or a program with little live data would get MLE. Under a limit
 * that leaves no such room, the runtime still needs a heap to start with.
 */
static guint64 heap_mib(const Placeholders *values)
{
    guint64 memory_mib = values->limits->memory_kib / 1024;
    guint64 largest_reserve_mib = memory_mib - memory_mib / 4;
    return memory_mib - MIN(values->language->heap_reserve_mib, largest_reserve_mib);
}

/* Under a limit on the stack, an eighth is left for the runtime's own frames. */
static guint64 runtime_stack_kib(const Limits *limits)
{
    guint64 kib = limits->stack_kib / 8 * 7;
    if (kib == 0) {
        kib = limits->memory_kib;
    }
    return MIN(kib, MAX_STACK_MIB * 1024);
}

static void replace_number(GString *word, const char *placeholder, guint64 number)
{
    char text[24];
    g_snprintf(text, sizeof text, "%" G_GUINT64_FORMAT, number);
    text_replace_all(word, placeholder, text);
}

static char *expand_word(const char *template, const Placeholders *values)
{
    GString *word = g_string_new(template);
    if (strchr(template, '{')) {
        guint64 stack_kib = runtime_stack_kib(values->limits);
        replace_number(word, "{memory_mib}", values->limits->memory_kib / 1024);
        replace_number(word, "{heap_mib}", heap_mib(values));
        replace_number(word, "{stack_kib}", stack_kib);
        replace_number(word, "{stack_bytes}", stack_kib * 1024);
        text_replace_all(word, "{entry}", values->entry ? values->entry : "");
    }
    return g_string_free(word, FALSE);
}

GStrv command_expand(char *const *words, const Placeholders *values)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    for (char *const *word = words; *word; word++) {
        if (strcmp(*word, "{sources}") == 0) {
            words_add(command, values->sources);
        } else if (strcmp(*word, "{flags}") == 0) {
            words_add(command, values->flags);
        } else if (strcmp(*word, "{large_arrays}") == 0) {
            words_add(command, LARGE_ARRAYS);
        } else {
            bool names_tool = word == words && **word != '{';
            g_autofree char *path = names_tool ? box_config_find_command(*word) : NULL;
            g_autofree char *expanded = expand_word(path ? path : *word, values);
            g_strv_builder_add(command, expanded);
        }
    }
    return g_strv_builder_end(command);
}

GStrv command_base_environment(void)
{
    static const char PATH[] = "PATH=" BOX_CONFIG_PATH;
    static const char *const BASE[] = {
        PATH, "HOME={work}", "TMPDIR={work}", "LANG=C.UTF-8", "TZ=UTC0", NULL,
    };
    return g_strdupv((char **)BASE);
}

static GStrv set_variable(GStrv environment, const char *setting)
{
    size_t length = strcspn(setting, "=");
    g_autofree char *name = g_strndup(setting, length);
    return g_environ_setenv(environment, name, setting[length] ? setting + length + 1 : "", TRUE);
}

GStrv command_amend(GStrv environment, char *const *settings)
{
    for (char *const *setting = settings; setting && *setting; setting++) {
        environment = set_variable(environment, *setting);
    }
    return environment;
}

GStrv command_environment(const Placeholders *values)
{
    GStrv environment = command_base_environment();
    for (char **variable = values->language->environment; variable && *variable; variable++) {
        g_autofree char *setting = expand_word(*variable, values);
        environment = set_variable(environment, setting);
    }
    return environment;
}
