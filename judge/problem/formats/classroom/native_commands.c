#include "problem/formats/classroom/native_commands.h"

#include "base/pattern.h"
#include "base/text.h"
#include "language/lexer/tokens.h"

#define SOURCE "\\.(c|cc|cpp|cxx)\\z"
#define INCLUDES(header) "^\\s*#\\s*include\\s*[<\"]([^>\"]*/)?(" header ")[>\"]"

typedef bool SelectionReader(char *const *words, GString *choices, GError **error);

/* Catch2's ids are the names of its test cases, after their fixture's if they have one. */
static bool read_catch_selection(char *const *words, GString *choices, GError **error)
{
    for (char *const *word = words; *word; word++) {
        size_t ignored =
            command_option_length(word, "-[sa]|--(success|abort)", "-[rw]|--(reporter|warn)");
        if (ignored > 0) {
            word += ignored - 1;
            continue;
        }
        if (choices->len > 0 || pattern_matches("^[-~]|[[,\\\\]", 0, *word)) {
            return error_input(error, "of Catch2's selections, the judge knows one test's name");
        }
        g_autofree char *name = command_regex_for(*word, ".*");
        g_string_append_printf(choices, "(?:^|::)(?i:%s)$", name);
    }
    return true;
}

static void append_filters(GString *choices, const char *list)
{
    g_autofree char *filters = command_regex_for(list, ".*");
    g_autoptr(GString) regex = g_string_new(g_strdelimit(filters, ":", '|'));
    text_replace_all(regex, "\\?", ".");
    g_string_append_printf(choices, "(?:%s)$", regex->str);
}

/* GoogleTest's filter is WANTED:WANTED-UNWANTED:UNWANTED. */
static bool read_googletest_selection(char *const *words, GString *choices, GError **error)
{
    for (char *const *word = words; *word; word++) {
        if (command_option_length(word, "--gtest_(color|brief|output)=.*", "(*FAIL)") > 0) {
            continue;
        }
        if (!pattern_matches("^--gtest_filter=.", 0, *word)) {
            return command_refuse_option(*word, error);
        }
        g_auto(GStrv) lists = g_strsplit(strchr(*word, '=') + 1, "-", 2);
        g_string_assign(choices, "^");
        if (lists[1]) {
            g_string_append(choices, "(?!");
            append_filters(choices, lists[1]);
            g_string_append_c(choices, ')');
        }
        append_filters(choices, *lists[0] ? lists[0] : "*");
    }
    return true;
}

static bool read_no_selection(char *const *words, GString *choices G_GNUC_UNUSED, GError **error)
{
    return !*words || command_refuse_option(*words, error);
}

typedef struct {
    const char *sign; /* of a source with its tests */
    SelectionReader *read_selection;
} SelectableFramework;

static const SelectableFramework FRAMEWORKS[] = {
    {INCLUDES("catch\\w*\\.hpp"), read_catch_selection},
    {INCLUDES("gtest\\.h"), read_googletest_selection},
    {INCLUDES("doctest\\.h|unity\\.h|criterion\\.h"), read_no_selection},
};

static const SelectableFramework *find_framework(const BundleFile *file)
{
    if (!pattern_matches(SOURCE, 0, file->name)) {
        return NULL;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(FRAMEWORKS); index++) {
        if (command_file_has(file, FRAMEWORKS[index].sign)) {
            return &FRAMEWORKS[index];
        }
    }
    return NULL;
}

/* Whether the recipe names the file, itself or by a pattern. */
static bool is_compiled(const EntryCommand *command, const BundleFile *file)
{
    g_auto(GStrv) words = pattern_split("[\\s'\"]+", 0, command->recipe);
    for (char **word = words; *word; word++) {
        g_autofree char *path = command_clean_path(*word);
        g_autofree char *glob = command_regex_for(path, "[^/]*");
        g_autofree char *whole = g_strdup_printf("^%s\\z", glob);
        if (pattern_matches(whole, 0, file->name)) {
            return true;
        }
    }
    return false;
}

/* What a Makefile builds a program from does not show, so the program's name has to tell. */
static bool is_built_from(const EntryCommand *command, const char *program, const BundleFile *file)
{
    if (strstr(command->recipe, "$(MAKE)")) {
        return pattern_matches("test", PATTERN_CASELESS, program) ||
               pattern_matches("\\(MAKE\\).*test", PATTERN_CASELESS, command->recipe);
    }
    return is_compiled(command, file);
}

static bool read_test_program(EntryCommand *command, const SelectableFramework *framework,
                              char *const *words, GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    if (!framework->read_selection(words, choices, error)) {
        return false;
    }
    command_add_test_files(
        command, "(^|/)(tests?/.*\\.(h|hpp)|catch\\w*\\.hpp|doctest\\.h|unity\\w*\\.[ch])\\z");
    command->selection = g_strdup(choices->len > 0 ? choices->str : "^");
    return true;
}

bool native_commands_read(EntryCommand *command, const ShellStep *step, GError **error)
{
    const char *program = step->words[0];
    g_autofree char *path = command_clean_path(program);
    const BundleFile *stored = bundle_find(command->repository, path);
    if (g_str_has_suffix(program, ".sh") || (stored && command_file_has(stored, "\\A#!"))) {
        return error_input(error, "the judge runs no scripts");
    }
    if (!command->recipe) {
        return error_input(error, "no step before it builds that program with gcc, g++ or make");
    }
    const SelectableFramework *framework = NULL;
    for (size_t index = 0; index < command->repository->len; index++) {
        const BundleFile *file = bundle_file(command->repository, index);
        const SelectableFramework *own = find_framework(file);
        if (own && is_built_from(command, program, file)) {
            framework = own;
            bundle_put(command->test_files, file->name, file->content);
        }
    }
    if (framework) {
        return read_test_program(command, framework, step->words + 1, error);
    }
    for (size_t index = 0; index < command->repository->len; index++) {
        const BundleFile *file = bundle_file(command->repository, index);
        if (tokens_syntax_of(file->name) == SYNTAX_C) {
            command_add_driver(command, file);
        }
    }
    return command_set_program(command, NULL, program, step, step->words + 1, error);
}

/* The students' own Makefile is run, as on GitHub. */
static bool add_make(GString *recipe, const Bundle *repository, char *const *words, GError **error)
{
    if (bundle_find(repository, "GNUmakefile")) {
        return error_input(error, "rename GNUmakefile to Makefile");
    }
    g_string_append(recipe, "\t$(MAKE) -f $(firstword $(wildcard makefile Makefile) /dev/null)");
    for (char *const *word = words; *word; word++) {
        if (command_option_length(word, "-[sB]|-j\\d*|clean", "(*FAIL)") > 0) {
            continue;
        }
        if (!pattern_matches("^\\w[\\w./=+-]*\\z", 0, *word)) {
            return command_refuse_option(*word, error);
        }
        g_string_append_printf(recipe, " %s", *word);
    }
    g_string_append_c(recipe, '\n');
    return true;
}

bool native_commands_add_step(GString *recipe, const Bundle *repository, const ShellStep *step,
                              GError **error)
{
    if (strcmp(step->words[0], "make") == 0) {
        return add_make(recipe, repository, step->words + 1, error);
    }
    g_autoptr(GString) line = g_string_new(step->text);
    text_replace_all(line, "$", "$$");
    g_string_append_printf(recipe, "\t%s\n", line->str);
    return true;
}
