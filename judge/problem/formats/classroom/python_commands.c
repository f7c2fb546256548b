#include "problem/formats/classroom/python_commands.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/yaml/setting.h"
#include "problem/formats/classroom/keyword_expression.h"

#define PYTEST_FILES "(test_[^/]*|[^/]*_test)\\.py\\z"

/* After a part of an id, makes sure that it is whole. */
#define PART_END "(?:::|\\[|$)"

/* Options that change only what is printed, or when a failing run stops. */
#define PYTEST_FLAGS                                                                     \
    "-[vqsxl]+|-r\\w+|--(verbose|quiet|exitfirst|no-header|no-summary|disable-warnings|" \
    "disable-pytest-warnings|showlocals|cache-clear)"
#define PYTEST_VALUED "--(tb|color|capture|maxfail|durations|junit-?xml|timeout|show-capture)|-r"
#define UNITTEST_FLAGS "-[vqbfc]+|--(verbose|quiet|buffer|failfast|locals)"

static void add_choice(GString *choices, const BundleFile *file, const char *rest)
{
    g_autofree char *name = command_regex_for(file->name, NULL);
    g_string_append_printf(choices, "%s%s::%s", choices->len > 0 ? "|" : "", name, rest);
}

/* The teacher's copy of a test file replaces the author's, and so must hold none of the work. */
static bool check_is_only_tests(const EntryCommand *command, const BundleFile *file, GError **error)
{
    static const char REACHES_OUT[] =
        "^\\s*(import|from)\\s+(?!(pytest|unittest|math|random|typing)\\b(?!,))|\\bopen\\(";
    bool has_fixtures = command_file_has(file, "^def test\\w*\\(\\s*\\w") &&
                        bundle_find(command->repository, "conftest.py");
    if (pattern_matches("test", PATTERN_CASELESS, file->name) &&
        (has_fixtures || command_file_has(file, REACHES_OUT))) {
        return true;
    }
    return error_input(error,
                       "%s seems to hold the students' work as well as the tests; move the tests "
                       "to a test_NAME.py that imports it",
                       file->name);
}

/* `rest` is a pattern for what follows the file in an id. */
static bool choose_file(EntryCommand *command, const BundleFile *file, const char *rest,
                        GString *choices, GError **error)
{
    bundle_put(command->test_files, file->name, file->content);
    add_choice(choices, file, rest);
    return check_is_only_tests(command, file, error);
}

/* unittest looks for tests only in the packages under the folder where it starts. */
static bool is_in_packages(const Bundle *repository, const char *name, size_t start_length)
{
    for (const char *slash = strchr(name + start_length + 1, '/'); slash;
         slash = strchr(slash + 1, '/')) {
        g_autofree char *marker = g_strdup_printf("%.*s/__init__.py", (int)(slash - name), name);
        if (!bundle_find(repository, marker)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    const char *folder; /* clean */
    const char *names;  /* a pattern for a path from there */
    bool is_unittest;
} Discovery;

static bool discover(EntryCommand *command, Discovery discovery, GString *choices, GError **error)
{
    size_t length = strlen(discovery.folder);
    size_t before = choices->len;
    g_autoptr(Pattern) names = pattern_compile(discovery.names, 0, error);
    for (size_t index = 0; names && index < command->repository->len; index++) {
        const BundleFile *file = bundle_file(command->repository, index);
        bool is_inside = length == 0 || file_is_within(file->name, discovery.folder);
        if (!is_inside || !pattern_is_in(names, file->name, -1) ||
            !command_file_has(file, "\\bdef\\s+test|^class\\s+Test|\\bTestCase\\b") ||
            (discovery.is_unittest && !is_in_packages(command->repository, file->name, length))) {
            continue;
        }
        if (!choose_file(command, file, discovery.is_unittest ? "\\w+::" : "", choices, error)) {
            return false;
        }
    }
    return names && (choices->len > before ||
                     error_input(error, "the repository has no file of tests there"));
}

static bool is_named_by_tests(const Bundle *test_files, const char *name)
{
    g_autofree char *stem = file_stem(name);
    g_autofree char *word = command_regex_for(stem, NULL);
    g_autofree char *import = g_strdup_printf("^\\s*(import|from)\\b.*\\b%s\\b", word);
    for (size_t index = 0; index < test_files->len; index++) {
        if (command_file_has(bundle_file(test_files, index), import)) {
            return true;
        }
    }
    return false;
}

/* Files of tests that no command selects stay out, since they need not even load. */
static void add_helpers(EntryCommand *command)
{
    g_autoptr(Bundle) chosen = bundle_new();
    bundle_put_all(chosen, command->test_files);
    for (size_t index = 0; index < command->repository->len; index++) {
        const BundleFile *file = bundle_file(command->repository, index);
        bool is_helper = pattern_matches("(^|/)(tests?/|conftest\\.py\\z)|^pytest\\.ini\\z",
                                         PATTERN_CASELESS, file->name);
        if (pattern_matches("(^|/)(test[^/]*|[^/]*_test)\\.py\\z", 0, file->name)) {
            is_helper =
                is_named_by_tests(chosen, file->name) && check_is_only_tests(command, file, NULL);
        }
        if (is_helper) {
            bundle_put(command->test_files, file->name, file->content);
        }
    }
}

static bool choose_pytest_target(EntryCommand *command, const char *target, GString *choices,
                                 GError **error)
{
    g_auto(GStrv) parts = g_strsplit(target, "::", 2);
    g_autofree char *path = command_clean_path(parts[0] ?: "");
    const BundleFile *file = bundle_find(command->repository, path);
    if (file && parts[1]) {
        g_autofree char *name = command_regex_for(parts[1], NULL);
        g_autofree char *rest = g_strconcat(name, PART_END, NULL);
        return choose_file(command, file, rest, choices, error);
    }
    if (file) {
        return choose_file(command, file, "", choices, error);
    }
    if (strchr(path, '*') && !parts[1]) {
        g_autofree char *glob = command_regex_for(path, "[^/]*");
        g_autofree char *names = g_strdup_printf("^%s(?<=\\.py)\\z", glob);
        return discover(command, (Discovery){"", names, false}, choices, error);
    }
    Discovery discovery = {path, "^(?!(.*/)?(venv|build|dist)/)(.*/)?" PYTEST_FILES, false};
    return discover(command, discovery, choices, error);
}

/* Sets `folders` to the `testpaths` of pytest's settings, if they have any. */
static bool read_pytest_settings(const EntryCommand *command, GStrv *folders, GError **error)
{
    static const char *const NAMES[] = {"pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"};
    static const char CHANGES_MARKS[] =
        "^(python_files|norecursedirs)\\b|^addopts\\b.*(\\n[ \\t].*)*?"
        "([\\s\"'=]-[km]\\b|--(deselect|ignore|doctest|cov-fail|flake8|pylint|mypy))";
    g_autoptr(Pattern) paths =
        pattern_compile("^testpaths\\s*=(.*(\\n[ \\t].*)*)", PATTERN_MULTILINE, NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(NAMES); index++) {
        const BundleFile *file = bundle_find(command->repository, NAMES[index]);
        if (file && command_file_has(file, CHANGES_MARKS)) {
            return error_input(error, "%s changes which tests are run", file->name);
        }
        g_autofree char *text = file ? command_file_text(file) : g_strdup("");
        g_autoptr(PatternMatch) match = pattern_find(paths, text, -1);
        if (match && !*folders) {
            g_autofree char *list = pattern_match_group(match, 1);
            *folders = setting_split(g_strdelimit(list, "[],\"'", ' '));
        }
    }
    return true;
}

static bool choose_by_default(EntryCommand *command, char *const *folders, GString *choices,
                              GError **error)
{
    for (char *const *folder = folders; folder && *folder; folder++) {
        if (!choose_pytest_target(command, *folder, choices, error)) {
            return false;
        }
    }
    return choices->len > 0 || choose_pytest_target(command, ".", choices, error);
}

static bool read_pytest(EntryCommand *command, char *const *words, GError **error)
{
    g_auto(GStrv) folders = NULL;
    if (!read_pytest_settings(command, &folders, error)) {
        return false;
    }
    g_autoptr(GString) choices = g_string_new(NULL);
    const char *keywords = "";
    for (char *const *word = words; *word; word++) {
        size_t ignored = command_option_length(word, PYTEST_FLAGS, PYTEST_VALUED);
        const char *value = command_take_value(&word, "-k");
        if (ignored > 0) {
            word += ignored - 1;
        } else if (value) {
            keywords = value;
        } else if (**word == '-') {
            return command_refuse_option(*word, error);
        } else if (!choose_pytest_target(command, *word, choices, error)) {
            return false;
        }
    }
    if (choices->len == 0 && !choose_by_default(command, folders, choices, error)) {
        return false;
    }
    g_autofree char *condition = keyword_expression_translate(command, keywords, error);
    if (!condition) {
        return false;
    }
    add_helpers(command);
    command->selection = g_strdup_printf("^%s(?:%s)", condition, choices->str);
    return true;
}

/* A path, or a module's dotted name with perhaps a class and a method after it. */
static bool choose_unittest_name(EntryCommand *command, const char *name, GString *choices,
                                 GError **error)
{
    g_autofree char *path = command_clean_path(name);
    const BundleFile *file = bundle_find(command->repository, path);
    if (file) {
        return choose_file(command, file, "\\w+::", choices, error);
    }
    g_strdelimit(path, ".", '/');
    for (size_t length = strlen(path); length > 0; length--) {
        g_autofree char *module = g_strdup_printf("%.*s.py", (int)length, path);
        file = bundle_find(command->repository, module);
        if (file && !path[length]) {
            return choose_file(command, file, "\\w+::", choices, error);
        }
        if (file && path[length] == '/') {
            g_autofree char *inner =
                command_regex_for(g_strdelimit(path + length + 1, "/", '*'), "::");
            g_autofree char *rest = g_strconcat(inner, PART_END, NULL);
            return choose_file(command, file, rest, choices, error);
        }
    }
    return error_input(error, "the repository has no module for %s", name);
}

static bool read_discovery(EntryCommand *command, char *const *words, GString *choices,
                           GError **error)
{
    const char *given[] = {".", "test*.py"};
    size_t count = 0;
    for (char *const *word = words; *word; word++) {
        size_t ignored = command_option_length(word, UNITTEST_FLAGS, "-t|--top-level-directory");
        const char *start =
            command_take_value(&word, "-s") ?: command_take_value(&word, "--start-directory");
        const char *glob =
            command_take_value(&word, "-p") ?: command_take_value(&word, "--pattern");
        if (ignored > 0) {
            word += ignored - 1;
        } else if (start) {
            given[0] = start;
        } else if (glob) {
            given[1] = glob;
        } else if (**word != '-' && count < G_N_ELEMENTS(given)) {
            given[count++] = *word;
        } else {
            return command_refuse_option(*word, error);
        }
    }
    g_autofree char *folder = command_clean_path(given[0]);
    g_autofree char *glob = command_regex_for(given[1], "[^/]*");
    g_autofree char *names = g_strdup_printf("(^|/)%s(?<=\\.py)\\z", glob);
    return discover(command, (Discovery){folder, names, true}, choices, error);
}

static bool choose_unittest_names(EntryCommand *command, char *const *words, GString *choices,
                                  GError **error)
{
    for (char *const *word = words; *word; word++) {
        if (command_option_length(word, UNITTEST_FLAGS, "(*FAIL)") > 0) {
            continue;
        }
        if (**word == '-') {
            return command_refuse_option(*word, error);
        }
        if (choices->len == 0 && strcmp(*word, "discover") == 0) {
            return read_discovery(command, word + 1, choices, error);
        }
        if (!choose_unittest_name(command, *word, choices, error)) {
            return false;
        }
    }
    return choices->len > 0 || read_discovery(command, words, choices, error);
}

static bool read_unittest(EntryCommand *command, char *const *words, GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    if (!choose_unittest_names(command, words, choices, error)) {
        return false;
    }
    add_helpers(command);
    command->selection = g_strdup_printf("^(?:%s)", choices->str);
    return true;
}

/* After a script that calls unittest.main(), a name is that of one of its classes or methods. */
static bool read_unittest_script(EntryCommand *command, const BundleFile *script,
                                 char *const *words, GError **error)
{
    g_autofree char *module = g_strndup(script->name, strlen(script->name) - strlen(".py"));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    bool has_names = false;
    for (char *const *word = words; *word; word++) {
        g_autofree char *name = g_strconcat(module, ".", *word, NULL);
        g_strv_builder_add(builder, **word == '-' ? *word : name);
        has_names |= **word != '-';
    }
    if (!has_names) {
        g_strv_builder_add(builder, script->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    return read_unittest(command, names, error);
}

static bool read_module(EntryCommand *command, char *const *words, GError **error)
{
    if (g_strcmp0(words[0], "pytest") == 0) {
        return read_pytest(command, words + 1, error);
    }
    if (g_strcmp0(words[0], "unittest") == 0) {
        return read_unittest(command, words + 1, error);
    }
    return error_input(error, "after -m, the judge knows only pytest and unittest");
}

bool python_commands_read(EntryCommand *command, const ShellStep *step, GError **error)
{
    char *const *word = step->words + 1;
    while (*word && pattern_matches("^-[uB]+\\z", 0, *word)) {
        word++;
    }
    if (g_strcmp0(*word, "-m") == 0) {
        return read_module(command, word + 1, error);
    }
    if (!*word || **word == '-' || !g_str_has_suffix(*word, ".py")) {
        return error_input(error, "the name of a .py file must follow %s", step->words[0]);
    }
    g_autofree char *path = command_clean_path(*word);
    const BundleFile *script = bundle_find(command->repository, path);
    if (script && command_file_has(script, "^\\s*unittest\\.main\\((?!.*exit\\s*=)")) {
        return read_unittest_script(command, script, word + 1, error);
    }
    command_add_driver(command, script);
    return command_set_program(command, "python3", *word, step, word + 1, error);
}

bool python_commands_read_pytest(EntryCommand *command, const ShellStep *step, GError **error)
{
    return read_pytest(command, step->words + 1, error);
}
