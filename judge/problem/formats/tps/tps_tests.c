#include "problem/formats/tps/tps_tests.h"

#include "base/file.h"
#include "base/yaml/yaml_writer.h"
#include "problem/formats/lone_source.h"
#include "problem/formats/package_parts.h"
#include "problem/formats/subtasks.h"
#include "problem/formats/tps/tps_gen_data.h"

typedef struct {
    Loading *loading;
    TpsGenData data;
    GBytes *header; /* of every input; each may be NULL */
    GBytes *footer;
    const Node *validator_flags; /* may be NULL */
} TpsTests;

static void tps_tests_clear(TpsTests *tests)
{
    tps_gen_data_clear(&tests->data);
    g_bytes_unref(tests->header);
    g_bytes_unref(tests->footer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TpsTests, tps_tests_clear)

static bool read_if_there(const Loading *loading, const char *name, GBytes **content,
                          GError **error)
{
    g_autofree char *path = loading_path(loading, name);
    if (!file_is_regular(path)) {
        return true;
    }
    *content = file_read(path, NODE_MAX_BYTES, error);
    return *content != NULL;
}

static bool copy_input(const TpsTests *tests, char *const *command, Recipe *recipe, GError **error)
{
    if (!command[1] || command[2]) {
        return error_input(error, "%s: %s takes one file", recipe->origin, command[0]);
    }
    const char *folder = strcmp(command[0], "manual") == 0 ? "gen/manual" : "gen";
    g_autofree char *relative = g_build_filename(folder, command[1], NULL);
    g_autofree char *path = loading_path(tests->loading, relative);
    g_autoptr(GBytes) content = file_read(path, PACKAGE_MAX_TEST_BYTES, error);
    if (!content) {
        g_prefix_error(error, "%s: ", recipe->origin);
        return false;
    }
    GBytes *const parts[] = {tests->header, content, tests->footer};
    GByteArray *whole = g_byte_array_new();
    for (size_t index = 0; index < G_N_ELEMENTS(parts); index++) {
        if (parts[index]) {
            g_byte_array_append(whole, g_bytes_get_data(parts[index], NULL),
                                g_bytes_get_size(parts[index]));
        }
    }
    recipe->input = g_byte_array_free_to_bytes(whole);
    return true;
}

static bool set_input_source(const TpsTests *tests, char *const *command, Recipe *recipe,
                             GError **error)
{
    if (strcmp(command[0], "manual") == 0 || strcmp(command[0], "copy") == 0) {
        return copy_input(tests, command, recipe, error);
    }
    g_autofree char *stem = g_build_filename("gen", command[0], NULL);
    recipe->generator =
        package_parts_find_source(tests->loading, (const char *const[]){stem, NULL});
    if (!recipe->generator) {
        return error_input(error,
                           "%s: there is no %s in C++, Java or Python; run `tps gen` to make the "
                           "tests",
                           recipe->origin, stem);
    }
    recipe->parts = lone_source_with_headers(recipe->generator);
    recipe->arguments = g_strdupv((char **)command + 1);
    recipe->header = tests->header ? g_bytes_ref(tests->header) : NULL;
    recipe->footer = tests->footer ? g_bytes_ref(tests->footer) : NULL;
    return true;
}

/* What `tps gen` has left in tests/ is taken as it is. */
static bool set_files(const TpsTests *tests, const TpsTest *listed, Test *test, GError **error)
{
    g_autofree char *folder = loading_path(tests->loading, "tests");
    test->input_path = g_strconcat(folder, "/", listed->name, ".in", NULL);
    test->answer_path = g_strconcat(folder, "/", listed->name, ".out", NULL);
    if (file_is_regular(test->input_path) && file_is_regular(test->answer_path)) {
        return true;
    }
    g_autoptr(Recipe) recipe = recipe_new("%s:%d", tests->data.path, listed->line);
    recipe->solver = g_strdup(tests->loading->problem->solver);
    if (!recipe->solver) {
        return error_input(error,
                           "%s: the test needs an answer, and solutions.json has no model_solution",
                           recipe->origin);
    }
    return set_input_source(tests, listed->command, recipe, error) &&
           package_parts_set_recipe(tests->loading, test, g_steal_pointer(&recipe), error);
}

static bool add_test(const TpsTests *tests, Group *subtask, TpsTest *listed, double points,
                     GError **error)
{
    Problem *problem = tests->loading->problem;
    if (listed->added) {
        subtasks_add_test(problem, subtask,
                          subtasks_repeat_test(subtask, listed->name, listed->added), points);
        return true;
    }
    Test *test = subtasks_new_test(subtask, listed->name);
    test->is_sample = points == 0 && strcmp(subtask->name, "secret/samples") == 0;
    test->input_validator_flags = tests->validator_flags;
    listed->added = test;
    subtasks_add_test(problem, subtask, test, points);
    return set_files(tests, listed, test, error);
}

static bool add_subtask(const TpsTests *tests, const Node *subtasks, const char *name,
                        GError **error)
{
    const Node *settings = node_get(subtasks, name);
    const GPtrArray *set = g_hash_table_lookup(tests->data.sets, name);
    double points = 0;
    if (!node_get(settings, "score")) {
        return node_error(subtasks, error, "the subtask %s, which gen/data has, needs a score",
                          name);
    }
    if (set->len == 0) {
        return node_error(settings, error, "gen/data has no test for the subtask %s", name);
    }
    if (!setting_number(settings, "score", PACKAGE_POINTS, &points, error)) {
        return false;
    }
    Group *subtask = subtasks_add(tests->loading->problem, name, SCORE_MIN);
    for (size_t index = 0; index < set->len; index++) {
        if (!add_test(tests, subtask, set->pdata[index], points, error)) {
            return false;
        }
    }
    return true;
}

static void note_unchecked(Problem *problem, const Node *node, const char *what)
{
    g_autofree char *file = problem_show(problem, node->file);
    g_ptr_array_add(problem->unchecked, g_strdup_printf("%s:%d: %s", file, node->line, what));
}

/* Adds its arguments to `flags`, under its name. */
static bool add_validator(Loading *loading, const Node *command, json_t *flags, GError **error)
{
    g_auto(GStrv) words = setting_split(command->text ?: "");
    g_autofree char *relative = g_build_filename("validator", words[0], NULL);
    g_autofree char *path = loading_path(loading, relative);
    if (!file_is_regular(path) || json_object_get(flags, words[0])) {
        note_unchecked(loading->problem, command, "this validator is not run");
        return true;
    }
    Tool *tool = lone_source_read_tool(path, PROTOCOL_TESTLIB, error);
    if (tool) {
        g_ptr_array_add(loading->problem->input_validators, tool);
        json_object_set_new(flags, words[0], yaml_writer_words(words + 1));
    }
    return tool != NULL;
}

static bool read_validators(TpsTests *tests, const Node *settings, GError **error)
{
    Problem *problem = tests->loading->problem;
    const Node *commands = node_get(settings, "global_validators");
    json_auto_t *flags = json_object();
    for (size_t index = 0; index < node_length(commands); index++) {
        if (!add_validator(tests->loading, node_item(commands, index), flags, error)) {
            return false;
        }
    }
    const Node *subtasks = node_get(settings, "subtasks");
    bool has_others = node_length(node_get(settings, "subtask_sensitive_validators")) > 0;
    for (size_t index = 0; index < node_length(subtasks); index++) {
        has_others |= node_length(node_get(node_item(subtasks, index), "validators")) > 0;
    }
    if (has_others) {
        note_unchecked(problem, settings, "the validators of single subtasks are not run");
    }
    g_autoptr(GBytes) text = yaml_writer_emit(flags);
    Node *node = node_parse_map(settings->file, text, error);
    if (node) {
        g_ptr_array_add(problem->documents, node);
    }
    tests->validator_flags = node;
    return node != NULL;
}

bool tps_tests_load(Loading *loading, GError **error)
{
    g_autofree char *path = loading_path(loading, "subtasks.json");
    const Node *settings = problem_load_document(loading->problem, path, error);
    g_auto(TpsTests) tests = {.loading = loading};
    if (!settings || !tps_gen_data_read(loading, &tests.data, error) ||
        !read_validators(&tests, settings, error)) {
        return false;
    }
    if (!read_if_there(loading, "gen/input.header", &tests.header, error) ||
        !read_if_there(loading, "gen/input.footer", &tests.footer, error)) {
        return false;
    }
    const Node *subtasks = node_get(settings, "subtasks");
    const GPtrArray *names = tests.data.subtasks;
    if (names->len == 0 || node_length(subtasks) != names->len) {
        return node_error(subtasks ?: settings, error, "there are %zu subtasks, and %u in gen/data",
                          node_length(subtasks), names->len);
    }
    subtasks_begin(loading->problem);
    for (size_t index = 0; index < names->len; index++) {
        if (!add_subtask(&tests, subtasks, names->pdata[index], error)) {
            return false;
        }
    }
    return true;
}
