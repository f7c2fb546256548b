#include "problem/formats/kattis/generators_yaml.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "base/yaml/setting.h"
#include "base/yaml/settings_name.h"
#include "problem/formats/kattis/generator_case.h"
#include "problem/formats/test_folder/data_file.h"
#include "problem/formats/test_folder/stored_test.h"

#define GENERATORS_FILE "generators/generators.yaml"

enum { MAX_TESTS = 200000, MAX_REPEATED_MIB = 256 };

/* A test whose first keys are misspelt is taken for a group, so those are suggested there too. */
static const char *const ENTRY_KEYS[] = {
    "generate",      "copy",     "draw",        "data",       "test_group.yaml",
    "testdata.yaml", "solution", "random_salt", "include",    "retries",
    "bounds",        "version",  "generators",  "visualizer", NULL,
};
static const char *const *const ROOT_KEYS = ENTRY_KEYS + 3;

/* All but the first two hold cases for other tools, such as tests of the validators. */
static const char *const TOP_FOLDERS[] = {
    "sample",
    "secret",
    "invalid_input",
    "invalid_answer",
    "invalid_output",
    "valid_output",
    "testing_tool_test",
    "fuzz",
    "invalid_inputs",
    "invalid_answers",
    "invalid_outputs",
    "valid_outputs",
    NULL,
};

typedef struct {
    Loading *loading;
    size_t numbered_total; /* the cases of all lists are numbered in one sequence */
    size_t numbered_so_far;
    size_t repeated_bytes; /* of the cases so far, each as often as its `count` says */
    GHashTable *by_key; /* key -> GPtrArray of Test, for `include`; an empty array if ambiguous */
} GeneratorsReader;

/* An entry of a folder's `data`, which is a map or a list of one-entry maps. */
typedef struct {
    const char *key;
    const Node *value;
} GeneratorsEntry;

static bool is_numbered(const Node *folder)
{
    const Node *data = node_get(folder, "data");
    return data && data->kind == NODE_LIST;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const GeneratorsEntry *)a)->key, ((const GeneratorsEntry *)b)->key);
}

/* A map's entries are taken in name order, which decides the numbers of the lists inside them. */
static GArray *list_children(const Node *folder, GError **error)
{
    const Node *data = node_get(folder, "data");
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(GeneratorsEntry));
    if (!data) {
        return g_steal_pointer(&children);
    }
    size_t maps = data->kind == NODE_LIST ? node_length(data) : 1;
    for (size_t index = 0; index < maps; index++) {
        const Node *map = data->kind == NODE_LIST ? node_item(data, index) : data;
        if (map->kind != NODE_MAP) {
            node_mismatch(map, "an entry of data", "\"name: command\"", error);
            return NULL;
        }
        if (map != data && node_length(map) > 1) {
            node_error(map, error,
                       "an entry of a list is one name; indent \"%s\" further, or "
                       "put a dash before it",
                       node_key(map, 1));
            return NULL;
        }
        for (size_t inner = 0; inner < node_length(map); inner++) {
            const Node *key = map->keys->pdata[inner];
            GeneratorsEntry child = {key->kind == NODE_NULL ? "" : key->text,
                                     node_item(map, inner)};
            g_array_append_val(children, child);
        }
    }
    if (!is_numbered(folder)) {
        g_array_sort(children, compare_keys);
    }
    return g_steal_pointer(&children);
}

static size_t count_numbered(const Node *folder)
{
    g_autoptr(GArray) children = list_children(folder, NULL);
    size_t total = 0;
    for (size_t index = 0; children && index < children->len && total <= MAX_TESTS; index++) {
        const Node *value = g_array_index(children, GeneratorsEntry, index).value;
        if (!generator_case_is_case(value)) {
            total += count_numbered(value);
        } else if (is_numbered(folder)) {
            g_autoptr(GArray) counts = generator_case_read_counts(value, NULL);
            total += counts ? counts->len : 0;
        }
    }
    return total;
}

static int width_of(gint64 number)
{
    return g_snprintf(NULL, 0, "%" G_GINT64_FORMAT, number);
}

/* With a `total` of 0 the name has no number. */
static GString *start_name(const char *folder, const char *key, size_t number, size_t total)
{
    GString *name = g_string_new(folder);
    g_string_append(name, *folder ? "/" : "");
    if (total > 0) {
        g_string_append_printf(name, "%0*zu%s", width_of(total), number, *key ? "-" : "");
    }
    return g_string_append(name, key);
}

static bool check_key(GeneratorsEntry child, bool numbered, GError **error)
{
    /* In a list, the number alone will do for a name. */
    if (numbered && !*child.key) {
        return true;
    }
    if (!pattern_matches("\\A\\w[\\w.+-]{0,200}\\z", PATTERN_UNICODE, child.key)) {
        return node_error(child.value, error,
                          "\"%s\" cannot be a name: use letters, digits, _ . and -", child.key);
    }
    return true;
}

static Test *add_test(GeneratorsReader *reader, const char *name, const Node *node, GError **error)
{
    if (g_hash_table_contains(reader->loading->tests, name)) {
        node_error(node, error, "there are two tests named %s", name);
        return NULL;
    }
    if (g_hash_table_size(reader->loading->tests) == MAX_TESTS) {
        node_error(node, error, "more than the limit of %d tests", MAX_TESTS);
        return NULL;
    }
    return loading_add_test(reader->loading, name);
}

/* Counts are padded with zeros to this width, but only if they leave no gaps. */
static int count_width(const GArray *counts)
{
    gint64 least = G_MAXINT64;
    gint64 most = G_MININT64;
    for (size_t index = 0; index < counts->len; index++) {
        least = MIN(least, g_array_index(counts, gint64, index));
        most = MAX(most, g_array_index(counts, gint64, index));
    }
    if (most - least + 1 != counts->len) {
        return 0;
    }
    return MAX(width_of(least), width_of(most));
}

/* An empty case only says that a stored test exists. */
static bool check_stored(const GeneratorsReader *reader, const char *name, const Node *node,
                         GError **error)
{
    g_autofree char *path = loading_data_path(reader->loading, name, ".in");
    if (!file_is_regular(path)) {
        return node_error(node, error, "the test %s has no command, and there is no %s", name,
                          path);
    }
    return true;
}

static bool read_case(GeneratorsReader *reader, const char *folder, GeneratorsEntry child,
                      bool numbered, GeneratorScope scope, GPtrArray *tests, GError **error)
{
    generator_case_warn_of_keys(reader->loading, child.value);
    g_autoptr(GArray) counts = generator_case_read_counts(child.value, error);
    if (!counts) {
        return false;
    }
    reader->repeated_bytes += counts->len * child.value->bytes;
    if (reader->repeated_bytes > (size_t)MAX_REPEATED_MIB << 20) {
        return node_error(child.value, error, "with count, the cases expand to more than %d MiB",
                          MAX_REPEATED_MIB);
    }
    int width = count_width(counts);
    for (size_t index = 0; index < counts->len; index++) {
        gint64 count = g_array_index(counts, gint64, index);
        reader->numbered_so_far += numbered;
        g_autoptr(GString) name = start_name(folder, child.key, reader->numbered_so_far,
                                             numbered ? reader->numbered_total : 0);
        if (node_get(child.value, "count")) {
            g_string_append_printf(name, "-%0*" G_GINT64_FORMAT, width, count);
        }
        if (child.value->kind == NODE_NULL && scope.bounds_count > 0) {
            return node_error(child.value, error, "within bounds, a stored test needs copy");
        }
        if (child.value->kind == NODE_NULL) {
            return check_stored(reader, name->str, child.value, error);
        }
        if (g_str_has_prefix(name->str, "sample/") &&
            !generator_case_list_sample_files(reader->loading, child.value, name->str, error)) {
            return false;
        }
        if (generator_case_is_illustration(child.value)) {
            continue;
        }
        Test *test = add_test(reader, name->str, child.value, error);
        if (!test) {
            return false;
        }
        g_ptr_array_add(tests, test);
        test->recipe = generator_case_read(reader->loading, child.value, scope, count, error);
        if (!test->recipe || !generator_case_describe_test(child.value, test, error)) {
            return false;
        }
    }
    return true;
}

/* An included test is the same two files under another name. */
static bool include_test(GeneratorsReader *reader, const char *folder, const Test *target,
                         const Node *node, GPtrArray *tests, GError **error)
{
    g_autofree char *base = g_path_get_basename(target->name);
    g_autofree char *name = g_build_filename(folder, base, NULL);
    const Test *present = g_hash_table_lookup(reader->loading->tests, name);
    if (present && strcmp(present->input_path, target->input_path) == 0) {
        return true;
    }
    Test *test = add_test(reader, name, node, error);
    if (!test) {
        return false;
    }
    g_free(test->input_path);
    g_free(test->answer_path);
    test->input_path = g_strdup(target->input_path);
    test->answer_path = g_strdup(target->answer_path);
    test->files_of = target->files_of ?: target;
    test->hint = target->hint;
    test->description = target->description;
    test->case_settings = target->case_settings;
    g_ptr_array_add(tests, test);
    return true;
}

static bool read_includes(GeneratorsReader *reader, const char *folder, const Node *node,
                          GeneratorScope scope, GPtrArray *tests, GError **error)
{
    g_auto(GStrv) keys = NULL;
    if (!setting_words(node, "include", &keys, error)) {
        return false;
    }
    for (char **key = keys; key && *key; key++) {
        const GPtrArray *targets = g_hash_table_lookup(reader->by_key, *key);
        if (!targets || targets->len == 0) {
            return node_error(node_get(node, "include"), error,
                              "\"%s\" is not the key of exactly one earlier test or group", *key);
        }
        for (size_t index = 0; index < targets->len; index++) {
            const Test *target = targets->pdata[index];
            if (!include_test(reader, folder, target, node, tests, error) ||
                !generator_case_bound_included(reader->loading->problem, scope, target, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_group_settings(GeneratorsReader *reader, const char *folder, const Node *node,
                                GError **error)
{
    const Node *settings = NULL;
    if (!setting_map(node, "testdata.yaml", &settings, error) ||
        !setting_map(node, "test_group.yaml", &settings, error)) {
        return false;
    }
    if (settings) {
        g_hash_table_replace(reader->loading->group_settings, g_strdup(folder), (Node *)settings);
    }
    return true;
}

static size_t count_folders(const GArray *children)
{
    size_t folders = 0;
    for (size_t index = 0; index < children->len; index++) {
        folders += !generator_case_is_case(g_array_index(children, GeneratorsEntry, index).value);
    }
    return folders;
}

static void remember_key(GeneratorsReader *reader, const char *key, GPtrArray *tests)
{
    bool ambiguous = g_hash_table_contains(reader->by_key, key);
    g_hash_table_replace(reader->by_key, (char *)key,
                         ambiguous ? g_ptr_array_new() : g_ptr_array_ref(tests));
}

static bool read_folder(GeneratorsReader *reader, const char *folder, const Node *node,
                        GeneratorScope scope, GPtrArray *tests, GError **error);

static bool holds_tests(GeneratorsEntry top)
{
    return top.value->kind != NODE_NULL &&
           (strcmp(top.key, "sample") == 0 || strcmp(top.key, "secret") == 0);
}

static bool read_children(GeneratorsReader *reader, const char *folder, const Node *node,
                          GeneratorScope scope, GPtrArray *tests, GError **error)
{
    g_autoptr(GArray) children = list_children(node, error);
    if (!children) {
        return false;
    }
    bool numbered = is_numbered(node);
    size_t folder_total = numbered ? count_folders(children) : 0;
    size_t folders = 0;
    for (size_t index = 0; index < children->len; index++) {
        GeneratorsEntry child = g_array_index(children, GeneratorsEntry, index);
        if (!*folder && !holds_tests(child)) {
            continue;
        }
        if (!check_key(child, numbered, error)) {
            return false;
        }
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        if (generator_case_is_case(child.value)) {
            if (!read_case(reader, folder, child, numbered, scope, own, error)) {
                return false;
            }
        } else {
            folders++;
            g_autoptr(GString) name = start_name(folder, child.key, folders, folder_total);
            if (!read_folder(reader, name->str, child.value, scope, own, error)) {
                return false;
            }
        }
        remember_key(reader, child.key, own);
        g_ptr_array_extend(tests, own, NULL, NULL);
    }
    return true;
}

/* Only the tests that are listed are checked against `bounds`, so there must be no others. */
static bool check_all_listed(const Loading *loading, const char *folder, const Node *bounds,
                             GError **error)
{
    g_autofree char *prefix = g_strconcat(folder, *folder ? "/" : "", NULL);
    g_autoptr(GList) names = bounds ? text_sorted_keys(loading->stored) : NULL;
    for (const GList *name = names; name; name = name->next) {
        const StoredTest *stored = g_hash_table_lookup(loading->stored, name->data);
        if (g_str_has_prefix(name->data, prefix) && data_file_is_users(loading, stored->input) &&
            !g_hash_table_contains(loading->tests, name->data)) {
            return node_error(bounds, error,
                              "the stored test %s lies within these bounds; move it to generators/ "
                              "and list it with copy",
                              (const char *)name->data);
        }
    }
    return true;
}

static bool read_folder(GeneratorsReader *reader, const char *folder, const Node *node,
                        GeneratorScope scope, GPtrArray *tests, GError **error)
{
    loading_warn_of_keys(reader->loading, node, *folder ? ENTRY_KEYS : ROOT_KEYS);
    if (!generator_case_narrow_scope(&scope, node, error) ||
        !read_group_settings(reader, folder, node, error)) {
        return false;
    }
    return read_includes(reader, folder, node, scope, tests, error) &&
           read_children(reader, folder, node, scope, tests, error) &&
           check_all_listed(reader->loading, folder, node_get(node, "bounds"), error);
}

bool generators_yaml_exists(const Loading *loading)
{
    g_autofree char *path = loading_path(loading, GENERATORS_FILE);
    return file_is_regular(path);
}

bool generators_yaml_check_name(const Loading *loading, GError **error)
{
    if (!loading->problem->format->has_generators_yaml) {
        return true;
    }
    g_autofree char *path = loading_path(loading, GENERATORS_FILE);
    return settings_name_check(path, error);
}

bool generators_yaml_load(Loading *loading, GError **error)
{
    g_autofree char *path = loading_path(loading, GENERATORS_FILE);
    const Node *root = problem_load_document(loading->problem, path, error);
    GeneratorScope scope = {.salt = ""};
    const Node *top = NULL;
    if (!root || !setting_map(root, "generators", &scope.generators, error) ||
        !setting_map(root, "data", &top, error)) {
        return false;
    }
    loading_warn_of_keys(loading, top, TOP_FOLDERS);
    g_autoptr(GHashTable) by_key =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    GeneratorsReader reader = {
        .loading = loading, .numbered_total = count_numbered(root), .by_key = by_key};
    return read_folder(&reader, "", root, scope, tests, error);
}
