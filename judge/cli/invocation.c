#include "cli/invocation.h"

#include "base/text.h"
#include "box/isolation_probe.h"

void invocation_clear(Invocation *invocation)
{
    for (size_t index = 0; index < G_N_ELEMENTS(invocation->values); index++) {
        g_strfreev(invocation->values[index]);
    }
    g_strfreev(invocation->operands);
    g_clear_pointer(&invocation->flags, g_ptr_array_unref);
    g_clear_pointer(&invocation->languages, g_ptr_array_unref);
}

bool invocation_has(const Invocation *invocation, const Flag *flag)
{
    unsigned index = 0;
    return g_ptr_array_find(invocation->flags, flag, &index) &&
           (invocation->switches[index] || invocation->values[index]);
}

GStrv invocation_list(const Invocation *invocation, const Flag *flag)
{
    unsigned index = 0;
    return g_ptr_array_find(invocation->flags, flag, &index) ? invocation->values[index] : NULL;
}

const char *invocation_text(const Invocation *invocation, const Flag *flag)
{
    GStrv values = invocation_list(invocation, flag);
    return values ? values[g_strv_length(values) - 1] : NULL;
}

double invocation_number(const Invocation *invocation, const Flag *flag, double otherwise)
{
    const char *text = invocation_text(invocation, flag);
    double number = 0;
    if (!text || !setting_parse_number(text, *flag->value.range, &number)) {
        return otherwise;
    }
    return number;
}

/* Returns -1 if `text` is none of them. */
static int find_choice(const char *const *choices, const char *text)
{
    for (int index = 0; choices[index]; index++) {
        if (g_ascii_strcasecmp(text, choices[index]) == 0) {
            return index;
        }
    }
    return -1;
}

int invocation_choice(const Invocation *invocation, const Flag *flag)
{
    const char *text = invocation_text(invocation, flag);
    return text ? find_choice(flag->value.choices, text) : 0;
}

static bool check_choice(const Flag *flag, const char *text, GError **error)
{
    const char *const *choices = flag->value.choices;
    if (find_choice(choices, text) >= 0) {
        return true;
    }
    g_autoptr(GString) list = g_string_new(choices[0]);
    for (const char *const *choice = choices + 1; *choice; choice++) {
        g_string_append_printf(list, "%s%s", choice[1] ? ", " : " or ", *choice);
    }
    return error_input(error, "--%s must be %s, not \"%s\"", flag->name, list->str, text);
}

static bool check_number(const Flag *flag, const char *text, GError **error)
{
    Range range = *flag->value.range;
    double number = 0;
    if (!setting_parse_number(text, range, &number)) {
        return error_input(error, "--%s must be %s from %.10g to %.10g, not \"%s\"", flag->name,
                           range.wanted, range.least, range.most, text);
    }
    if (flag->value.kind == ARGUMENT_WHOLE_NUMBER && number != (unsigned)number) {
        return error_input(error, "--%s must be a whole number, not \"%s\"", flag->name, text);
    }
    return true;
}

static bool check_values(const Invocation *invocation, GError **error)
{
    for (size_t index = 0; index < invocation->flags->len; index++) {
        const Flag *flag = invocation->flags->pdata[index];
        const char *text = invocation_text(invocation, flag);
        if (text && flag->value.range && !check_number(flag, text, error)) {
            return false;
        }
        if (text && flag->value.kind == ARGUMENT_CHOICE && !check_choice(flag, text, error)) {
            return false;
        }
    }
    return true;
}

bool invocation_require(const Invocation *invocation, const Flag *flag, GError **error)
{
    if (invocation_has(invocation, flag)) {
        return true;
    }
    return error_input(error, "--%s %s is needed\nExample: %s", flag->name, flag->value.name,
                       invocation->command->example);
}

static bool check_operands(const Invocation *invocation, GError **error)
{
    const Command *command = invocation->command;
    size_t count = g_strv_length(invocation->operands);
    if (count < command_least_operands(command)) {
        g_autofree char *names = command_operand_names(command);
        return error_input(error, "usage: judge %s [OPTION...] %s\nExample: %s", command->name,
                           names, command->example);
    }
    if (count > 0 && !command_operand(command, count - 1)) {
        return error_input(error, "%s takes %s\nExample: %s", command->name, command->takes,
                           command->example);
    }
    return true;
}

/* The listed flag that is nearest to the first unknown one, or NULL. */
static const char *find_meant_flag(const Command *command, char *const *words)
{
    const char *names[COMMAND_MAX_FLAGS + 2] = {"help"};
    for (size_t index = 0; command->flags[index]; index++) {
        names[index + 1] = command->flags[index]->name;
    }
    for (char *const *word = words; *word; word++) {
        const Flag *flag = command_find_flag(command, *word);
        if (flag && flag->value.name && !strchr(*word, '=') && word[1]) {
            word++;
        } else if (!flag && **word == '-' && (*word)[1]) {
            const char *bare = *word + strspn(*word, "-");
            g_autofree char *name = g_strndup(bare, strcspn(bare, "="));
            return text_nearest(name, names);
        }
    }
    return NULL;
}

/* GLib does not read a value that is joined to its letter, as in -j4. */
static GStrv separate_jobs(char **arguments)
{
    g_autoptr(GStrvBuilder) separated = g_strv_builder_new();
    bool options = true;
    for (char **word = arguments; *word; word++) {
        options = options && strcmp(*word, "--") != 0;
        if (options && g_str_has_prefix(*word, "-j") && g_ascii_isdigit((*word)[2])) {
            g_strv_builder_add_many(separated, "-j", *word + strlen("-j"), NULL);
        } else {
            g_strv_builder_add(separated, *word);
        }
    }
    return g_strv_builder_end(separated);
}

/* Values are taken as file names, so that GLib passes their bytes on whatever the locale. */
static void add_flag(GOptionContext *context, Invocation *invocation, size_t index)
{
    const Flag *flag = invocation->flags->pdata[index];
    GOptionEntry entry = {
        .long_name = flag->name,
        .short_name = flag->letter,
        .flags = command_lists_flag(invocation->command, flag) ? 0 : G_OPTION_FLAG_HIDDEN,
        .arg = G_OPTION_ARG_NONE,
        .arg_data = &invocation->switches[index],
        .description = flag->help,
        .arg_description = flag->value.name,
    };
    if (flag->value.name) {
        entry.arg = G_OPTION_ARG_FILENAME_ARRAY;
        entry.arg_data = &invocation->values[index];
    }
    g_option_context_add_main_entries(context, (GOptionEntry[]){entry, G_OPTION_ENTRY_NULL}, NULL);
}

static bool read_words(Invocation *invocation, GError **error)
{
    const Command *command = invocation->command;
    g_autofree char *program = g_strconcat("judge ", command->name, NULL);
    g_autofree char *example = g_strconcat("Example:\n  ", command->example, NULL);
    g_autofree char *names = command_operand_names(command);
    const GOptionEntry operands[] = {
        {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &invocation->operands,
         .arg_description = names},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_set_prgname(program);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);
    g_option_context_add_main_entries(context, operands, NULL);
    for (size_t index = 0; index < invocation->flags->len; index++) {
        add_flag(context, invocation, index);
    }
    g_auto(GStrv) words = separate_jobs(invocation->arguments);
    g_autoptr(GError) cause = NULL;
    if (g_option_context_parse_strv(context, &words, &cause)) {
        invocation->operands = invocation->operands ?: g_new0(char *, 1);
        return true;
    }
    g_auto(GStrv) given = separate_jobs(invocation->arguments);
    const char *meant = find_meant_flag(command, given);
    if (meant) {
        return error_input(error, "%s; did you mean --%s?", cause->message, meant);
    }
    return error_input(error, "%s; see `%s --help`", cause->message, program);
}

bool invocation_parse(Invocation *invocation, const Command *command, char **arguments,
                      GError **error)
{
    *invocation = (Invocation){command, arguments, .flags = command_accepted_flags(command)};
    if (!read_words(invocation, error) || !check_values(invocation, error) ||
        !check_operands(invocation, error)) {
        return false;
    }
    int isolation =
        find_choice(ISOLATION_NAMES, invocation_text(invocation, &ISOLATION_FLAG) ?: "");
    invocation->engine.isolation = isolation < 0 ? ISOLATION_AUTO : isolation;
    invocation->engine.jobs = (unsigned)invocation_number(invocation, &JOBS_FLAG, 0);
    invocation->json = invocation_has(invocation, &JSON_FLAG);
    invocation->languages = languages_load(error);
    return invocation->languages != NULL;
}
