#include "cli/cli.h"

#include "box/probe.h"
#include "report/terminal.h"

void invocation_clear(Invocation *invocation)
{
    g_strfreev(invocation->operands);
    g_free(invocation->cluster);
    g_clear_pointer(&invocation->languages, g_ptr_array_unref);
}

bool cli_number(const char *flag, const char *text, Range range, double *value, GError **error)
{
    return !text || setting_parse_number(text, range, value) ||
           error_input(error, "%s must be %s from %.10g to %.10g, not \"%s\"", flag, range.wanted,
                       range.least, range.most, text);
}

bool cli_count(const char *flag, const char *text, Range range, unsigned *value, GError **error)
{
    double number = *value;
    if (!cli_number(flag, text, range, &number, error)) {
        return false;
    }
    *value = (unsigned)number;
    return *value == number ||
           error_input(error, "%s must be a whole number, not \"%s\"", flag, text);
}

static bool parse_isolation(const char *text, int *isolation, GError **error)
{
    *isolation = ISOLATION_AUTO;
    for (int kind = 0; text && kind < ISOLATION_COUNT; kind++) {
        *isolation = g_ascii_strcasecmp(text, ISOLATION_NAMES[kind]) == 0 ? kind : *isolation;
    }
    return !text || *isolation != ISOLATION_AUTO || g_ascii_strcasecmp(text, "auto") == 0 ||
           error_input(error,
                       "--isolation must be auto, namespaces, landlock or seccomp, not \"%s\"",
                       text);
}

/* GLib does not read a value that is joined to its letter, as in -j4. */
static GStrv separate_jobs(char **arguments)
{
    g_autoptr(GStrvBuilder) separated = g_strv_builder_new();
    bool options = true;
    for (char **word = arguments; *word; word++) {
        options = options && strcmp(*word, "--") != 0;
        bool joined = options && g_str_has_prefix(*word, "-j") && g_ascii_isdigit((*word)[2]);
        g_strv_builder_add_many(separated, joined ? "-j" : *word, joined ? *word + 2 : NULL, NULL);
    }
    return g_strv_builder_end(separated);
}

/* Each of `lists` may be NULL. */
static bool parse_options(const Command *command, char **arguments,
                          const GOptionEntry *const *lists, size_t count, GError **error)
{
    g_autofree char *usage = g_strconcat("judge ", command->name, NULL);
    g_autofree char *example = g_strconcat("Example:\n  ", command->example, NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_set_prgname(usage);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);
    for (size_t index = 0; index < count; index++) {
        if (lists[index]) {
            g_option_context_add_main_entries(context, lists[index], NULL);
        }
    }
    g_auto(GStrv) words = separate_jobs(arguments);
    g_autoptr(GError) cause = NULL;
    return g_option_context_parse_strv(context, &words, &cause) ||
           error_input(error, "%s; see `%s --help`", cause->message, usage);
}

/* Values are taken as file names, so that GLib passes their bytes on whatever the locale. */
bool cli_parse(const Command *command, char **arguments, const GOptionEntry *entries,
               unsigned least, Invocation *invocation, GError **error)
{
    g_autofree char *jobs = NULL;
    g_autofree char *isolation = NULL;
    g_autofree char *wait = NULL;
    const GOptionEntry remote[] = {
        {"cluster", 0, 0, G_OPTION_ARG_FILENAME, &invocation->cluster,
         "Judge on the workers of this NATS server", "URL"},
        {"cluster-wait", 0, 0, G_OPTION_ARG_FILENAME, &wait,
         "Give JE after so long without a worker", "SECONDS"},
        G_OPTION_ENTRY_NULL,
    };
    const GOptionEntry common[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &invocation->json, "Print lines of JSON", NULL},
        {"jobs", 'j', 0, G_OPTION_ARG_FILENAME, &jobs, "Use at most N cores (default: all)", "N"},
        {"isolation", 0, 0, G_OPTION_ARG_FILENAME, &isolation,
         "auto (default), namespaces, landlock or seccomp", "KIND"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->operands, NULL,
         command->operands},
        G_OPTION_ENTRY_NULL,
    };
    const GOptionEntry *lists[] = {entries, command->cluster_wait_seconds ? remote : NULL, common};
    invocation->cluster_wait_seconds = command->cluster_wait_seconds;
    if (!parse_options(command, arguments, lists, G_N_ELEMENTS(lists), error) ||
        !cli_number("--cluster-wait", wait, (Range){1, 1e6, "a number of seconds"},
                    &invocation->cluster_wait_seconds, error) ||
        !cli_count("--jobs", jobs, (Range){1, 65536, "a number"}, &invocation->engine.jobs,
                   error) ||
        !parse_isolation(isolation, &invocation->engine.isolation, error)) {
        return false;
    }
    invocation->operands = invocation->operands ?: g_new0(char *, 1);
    unsigned count = g_strv_length(invocation->operands);
    if (count < least || (count > 0 && !*command->operands)) {
        return error_input(error, "usage: judge %s [OPTION...] %s\nExample: %s", command->name,
                           command->operands, command->example);
    }
    invocation->languages = languages_load(error);
    return invocation->languages != NULL;
}

Status cli_fail(const GError *error)
{
    terminal_message("error", "%s", error->message);
    return error_is_users(error) ? STATUS_UNUSABLE : STATUS_JUDGE_ERROR;
}

Status cli_status_of(VerdictCode code)
{
    if (code == VERDICT_JE) {
        return STATUS_JUDGE_ERROR;
    }
    return code == VERDICT_AC ? STATUS_OK : STATUS_NOT_ACCEPTED;
}

char *cli_shell_word(const char *text)
{
    return g_regex_match_simple("\\A[\\w./-]+\\z", text, G_REGEX_RAW, 0) ? g_strdup(text)
                                                                         : g_shell_quote(text);
}

void cli_print_warnings(Problem *problem)
{
    for (size_t index = 0; index < problem->warnings->len; index++) {
        terminal_message("warning", "%s", (const char *)problem->warnings->pdata[index]);
    }
    g_ptr_array_set_size(problem->warnings, 0);
}

void cli_show_generating(const Problem *problem, size_t done, size_t total)
{
    g_autofree char *label = g_strconcat("generating the tests of ", problem->name, NULL);
    terminal_progress(label, (double)done / total);
}
