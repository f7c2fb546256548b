#include "problem/formats/classroom/classroom.h"

#include "base/file.h"
#include "base/json.h"
#include "base/pattern.h"
#include "base/yaml/setting.h"
#include "base/yaml/yaml_writer.h"
#include "language/lexer/tokens.h"
#include "problem/formats/classroom/command_table.h"
#include "problem/formats/classroom/javascript_regex.h"
#include "problem/formats/classroom/workflow.h"
#include "problem/formats/limit_ranges.h"

#include <math.h>

enum { MAX_SECONDS = 10, MEMORY_MIB = 1024 };

/* The names in a plain problem's folder that mean something to the judge. */
#define JUDGES_NAMES \
    "^(include|starter|submissions|statement|(in|out)put_validators?|" CONVERTED_TESTS ")(/|\\z)"

/* What is being made of one repository. */
typedef struct {
    Conversion *conversion;
    const Bundle *repository;
    const EntryCommand *first_program; /* NULL if no entry runs the program */
    Bundle *suite;
    Bundle *drivers;
    json_t *groups;
    bool has_points;
} ClassroomProblem;

bool classroom_recognises(const char *folder)
{
    g_autofree char *json = g_build_filename(folder, CLASSROOM_JSON, NULL);
    g_autofree char *workflow = g_build_filename(folder, CLASSROOM_WORKFLOW, NULL);
    return file_is_regular(json) || workflow_has_graders(workflow);
}

/* Beside a workflow with graders of its own, an autograding.json is one that GitHub no longer
 * reads. */
static GArray *read_entries(Conversion *conversion, GError **error)
{
    g_autofree char *workflow = g_build_filename(conversion->folder, CLASSROOM_WORKFLOW, NULL);
    g_autofree char *json = g_build_filename(conversion->folder, CLASSROOM_JSON, NULL);
    return workflow_has_graders(workflow) ? workflow_read(workflow, error)
                                          : entries_read_json(json, error);
}

static GArray *read_commands(const ClassroomProblem *problem, const GArray *entries, GError **error)
{
    g_autoptr(GArray) commands = g_array_sized_new(FALSE, TRUE, sizeof(EntryCommand), entries->len);
    g_array_set_clear_func(commands, (GDestroyNotify)command_clear);
    g_array_set_size(commands, entries->len);
    const char *recipe = NULL;
    for (size_t index = 0; index < entries->len; index++) {
        EntryCommand *command = &g_array_index(commands, EntryCommand, index);
        command->entry = &g_array_index(entries, Entry, index);
        command->repository = problem->repository;
        command->has_libraries = node_get(problem->conversion->own_settings, "libraries") != NULL;
        if (!command_table_read(command, recipe, error)) {
            return NULL;
        }
        recipe = command->recipe;
    }
    return g_steal_pointer(&commands);
}

/* Where no entry has points, GitHub gives none, and each counts as one. */
static json_t *points_of(const ClassroomProblem *problem, const Entry *entry)
{
    return yaml_writer_number(problem->has_points ? entry->points : 1);
}

static void add_group(ClassroomProblem *problem, const EntryCommand *command)
{
    g_autofree char *name = g_strdup(command->entry->name);
    for (unsigned count = 2; json_object_get(problem->groups, name); count++) {
        g_free(name);
        name = g_strdup_printf("%s (%u)", command->entry->name, count);
    }
    json_object_set_new(problem->groups, name,
                        json_pack("{so so}", "points", points_of(problem, command->entry), "regex",
                                  json_from_text(command->selection)));
    bundle_put_all(problem->suite, command->test_files);
}

/* As on GitHub, an entry with neither input nor output needs only the exit status. */
static bool set_expected_output(json_t *settings, const Entry *entry, GError **error)
{
    if (!*entry->output && (!*entry->input || entry->comparison != COMPARISON_EXACT)) {
        json_object_set_new(settings, "any_output", json_true());
        return true;
    }
    const char *key = entry->comparison == COMPARISON_EXACT ? "equals" : "includes";
    g_autofree char *regex = NULL;
    if (entry->comparison == COMPARISON_REGEX) {
        g_autoptr(GError) cause = NULL;
        key = "matches";
        regex = javascript_regex_translate(entry->output, &cause);
        if (!regex) {
            return entry_error(entry, error, "its output: %s", cause->message);
        }
    }
    json_object_set_new(settings, "trimmed_output",
                        json_pack("{so}", key, json_from_text(regex ?: entry->output)));
    return true;
}

static void put_test_file(Conversion *conversion, size_t number, const char *rest, GBytes *content)
{
    g_autofree char *name = g_strdup_printf("%zu%s", number, rest);
    conversion_put(conversion, CONVERTED_TESTS, name, content);
}

/* A file of data that the command names is a part of the test, and so is the teacher's. */
static void add_input(const ClassroomProblem *problem, const EntryCommand *command, size_t number)
{
    const char *text = command->entry->input;
    g_autoptr(GBytes) input = g_bytes_new(text, strlen(text));
    const BundleFile *redirected =
        command->input_file ? bundle_find(problem->repository, command->input_file) : NULL;
    put_test_file(problem->conversion, number, ".in", redirected ? redirected->content : input);
    for (char **word = command->arguments; *word; word++) {
        g_autofree char *path = command_clean_path(*word);
        const BundleFile *file = bundle_find(problem->repository, path);
        if (file && tokens_syntax_of(path) == SYNTAX_UNKNOWN) {
            g_autofree char *rest = g_strconcat(".files/", path, NULL);
            put_test_file(problem->conversion, number, rest, file->content);
        }
    }
}

static bool check_same_program(const EntryCommand *first, const EntryCommand *command,
                               GError **error)
{
    bool is_built_alike = command->language || g_strcmp0(first->recipe, command->recipe) == 0;
    if (strcmp(first->program, command->program) == 0 && is_built_alike) {
        return true;
    }
    return entry_error(command->entry, error,
                       "cannot honour \"%s\": a problem has one program, and \"%s\" %s",
                       command->entry->run, first->entry->name,
                       is_built_alike ? "runs another" : "builds another");
}

/* A test is named by its entry's number. Its settings lie beside it, so judge.yaml can add more. */
static bool add_program_test(ClassroomProblem *problem, const EntryCommand *command, size_t number,
                             GError **error)
{
    const Entry *entry = command->entry;
    if (!problem->first_program) {
        problem->first_program = command;
    }
    json_auto_t *settings = json_pack("{so so so sb}", "description", json_from_text(entry->name),
                                      "points", points_of(problem, entry), "args",
                                      yaml_writer_words(command->arguments), "sample", true);
    if (!check_same_program(problem->first_program, command, error) ||
        !set_expected_output(settings, entry, error)) {
        return false;
    }
    g_autoptr(GBytes) written = yaml_writer_emit(settings);
    put_test_file(problem->conversion, number, ".yaml", written);
    add_input(problem, command, number);
    bundle_put_all(problem->drivers, command->test_files);
    return true;
}

static void set_program(const ClassroomProblem *problem)
{
    Conversion *conversion = problem->conversion;
    const EntryCommand *command = problem->first_program;
    json_object_update_new(conversion->settings, json_pack("{sb s{sb}}", "exact_bytes", true,
                                                           "compare", "prompt_sensitive", true));
    conversion_put_all(conversion, "include/default", problem->drivers);
    if (command->language) {
        json_object_update_new(conversion->settings,
                               json_pack("{s[s] so}", "languages", command->language, "entrypoint",
                                         json_from_text(command->program)));
        return;
    }
    g_autofree char *makefile = g_strconcat("judged-program:\n", command->recipe, NULL);
    bundle_put_text(conversion->files, "include/default/GNUmakefile", makefile);
    json_object_update_new(
        conversion->settings,
        json_pack("{s[ss] so}", "languages", "c", "cpp", "make", json_from_text(command->program)));
}

/* Otherwise a skip can only be the doing of the author's code. */
static bool may_skip(const Bundle *suite)
{
    static const char SKIPS[] =
        "[.@]skip|[.{]\\s*(skip|todo)\\b|importorskip|xfail|expectedFailure|"
        "SkipTest|@(Disabled|Enabled|Ignore)|\\bassume[A-Z]|DISABLED_|"
        "GTEST_SKIP|TEST_IGNORE\\w*\\(";
    for (size_t index = 0; index < suite->len; index++) {
        if (command_file_has(bundle_file(suite, index), SKIPS)) {
            return true;
        }
    }
    return false;
}

static bool put_at_own_path(const ClassroomProblem *problem, const BundleFile *file, GError **error)
{
    if (pattern_matches(JUDGES_NAMES, 0, file->name)) {
        return error_input(error, "%s/%s: the judge needs that folder's name; move this file",
                           problem->conversion->folder, file->name);
    }
    bundle_put(problem->conversion->files, file->name, file->content);
    return true;
}

static bool set_suite(const ClassroomProblem *problem, GError **error)
{
    json_auto_t *names = json_array();
    for (size_t index = 0; index < problem->suite->len; index++) {
        const BundleFile *file = bundle_file(problem->suite, index);
        json_array_append_new(names, json_from_text(file->name));
        if (!put_at_own_path(problem, file, error)) {
            return false;
        }
    }
    json_object_update_new(problem->conversion->settings,
                           json_pack("{sO sO sb si}", "unit_tests", names, "groups",
                                     problem->groups, "accept_skipped", may_skip(problem->suite),
                                     "points", 0));
    return true;
}

/* What the teacher's own judge.yaml names stays where it is. The rest is what students start from.
 */
static bool place_other_files(const ClassroomProblem *problem, GError **error)
{
    Conversion *conversion = problem->conversion;
    for (size_t index = 0; index < problem->repository->len; index++) {
        const BundleFile *file = bundle_file(problem->repository, index);
        const char *name = file->name;
        if (strcmp(name, "judge.yaml") == 0 || conversion_is_named_by(conversion, "solver", name) ||
            conversion_is_named_by(conversion, "libraries", name) ||
            conversion_is_named_by(conversion, "unit_tests", name)) {
            if (!put_at_own_path(problem, file, error)) {
                return false;
            }
        } else if (g_ascii_strcasecmp(name, "README.md") == 0) {
            bundle_put(conversion->files, "statement.md", file->content);
        } else if (!bundle_find(problem->suite, name) && !bundle_find(problem->drivers, name)) {
            conversion_put(conversion, "starter", name, file->content);
        }
    }
    return true;
}

/* The longest of the entries' own, which GitHub counts on the clock and with the set-up. */
static double choose_seconds(const GArray *entries)
{
    double seconds = TIME_LIMIT_RANGE.least;
    for (size_t index = 0; index < entries->len; index++) {
        double minutes = g_array_index(entries, Entry, index).minutes;
        seconds = fmax(seconds, minutes > 0 ? minutes * 60 : MAX_SECONDS);
    }
    return fmin(seconds, MAX_SECONDS);
}

static bool add_entries(ClassroomProblem *problem, const GArray *commands, GError **error)
{
    for (size_t index = 0; index < commands->len; index++) {
        problem->has_points |= g_array_index(commands, EntryCommand, index).entry->points > 0;
    }
    for (size_t index = 0; index < commands->len; index++) {
        const EntryCommand *command = &g_array_index(commands, EntryCommand, index);
        if (command->selection) {
            add_group(problem, command);
        } else if (!add_program_test(problem, command, index + 1, error)) {
            return false;
        }
    }
    if (problem->first_program) {
        set_program(problem);
    }
    return problem->suite->len == 0 || set_suite(problem, error);
}

bool classroom_convert(Conversion *conversion, GError **error)
{
    g_autoptr(GArray) entries = read_entries(conversion, error);
    if (!entries) {
        return false;
    }
    /* None of the repository's folders may be taken for the judge's of that name. */
    g_autoptr(Bundle) repository = bundle_new();
    bundle_put_all(repository, conversion->files);
    g_ptr_array_set_size(conversion->files, 0);

    g_autoptr(Bundle) suite = bundle_new();
    g_autoptr(Bundle) drivers = bundle_new();
    json_auto_t *groups = json_object();
    ClassroomProblem problem = {conversion, repository, NULL, suite, drivers, groups, false};
    json_object_update_new(conversion->settings,
                           json_pack("{ss so si}", "reveal", "all", "time_limit",
                                     yaml_writer_number(choose_seconds(entries)), "memory_limit",
                                     MEMORY_MIB));
    g_autoptr(GArray) commands = read_commands(&problem, entries, error);
    return commands && add_entries(&problem, commands, error) && place_other_files(&problem, error);
}
