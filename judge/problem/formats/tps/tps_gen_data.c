#include "problem/formats/tps/tps_gen_data.h"

#include "base/words.h"
#include "problem/formats/package_parts.h"

typedef struct {
    TpsGenData *data;
    int line;
    GPtrArray *set;      /* the one that is being read, or NULL */
    GHashTable *members; /* the same tests, as a set */
    char *prefix;        /* of the names of its own tests */
    unsigned own_tests;
    size_t all_members;  /* of all the sets */
    bool names_by_place; /* tests are named by their place in the whole file */
} GenDataReader;

static void reader_clear(GenDataReader *reader)
{
    g_hash_table_unref(reader->members);
    g_free(reader->prefix);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GenDataReader, reader_clear)

static void tps_test_free(void *data)
{
    TpsTest *test = data;
    g_free(test->name);
    g_strfreev(test->command);
    g_free(test);
}

void tps_gen_data_clear(TpsGenData *data)
{
    g_free(data->path);
    g_clear_pointer(&data->subtasks, g_ptr_array_unref);
    g_clear_pointer(&data->sets, g_hash_table_unref);
    g_clear_pointer(&data->tests, g_ptr_array_unref);
}

static bool fail(const GenDataReader *reader, const char *cause, const char *word, GError **error)
{
    return error_input(error, "%s:%d: %s: %.60s", reader->data->path, reader->line, cause, word);
}

static bool begin_set(GenDataReader *reader, char *const *words, GError **error)
{
    TpsGenData *data = reader->data;
    if (!words[1] || strchr(words[1], '/') || words[1][0] == '.') {
        return fail(reader, "this needs a plain name after it", words[0], error);
    }
    if (g_hash_table_contains(data->sets, words[1])) {
        return fail(reader, "there is already a set of this name", words[1], error);
    }
    char *name = g_strdup(words[1]);
    bool is_subtask = strcmp(words[0], "@subtask") == 0;
    g_free(reader->prefix);
    reader->prefix = is_subtask ? g_strdup_printf("%u", data->subtasks->len) : g_strdup(name);
    reader->set = g_ptr_array_new();
    reader->own_tests = 0;
    g_hash_table_remove_all(reader->members);
    g_hash_table_insert(data->sets, name, reader->set);
    if (is_subtask) {
        g_ptr_array_add(data->subtasks, name);
    }
    return true;
}

static bool add_member(GenDataReader *reader, TpsTest *test, GError **error)
{
    if (g_hash_table_add(reader->members, test)) {
        g_ptr_array_add(reader->set, test);
    }
    return ++reader->all_members <= PACKAGE_MAX_TESTS ||
           fail(reader, "the sets pass the limit of " G_STRINGIFY(PACKAGE_MAX_TESTS) " tests at",
                test->name, error);
}

static bool include_sets(GenDataReader *reader, char *const *names, GError **error)
{
    for (char *const *name = names; *name; name++) {
        const GPtrArray *other = g_hash_table_lookup(reader->data->sets, *name);
        if (!other) {
            return fail(reader, "no earlier set has this name", *name, error);
        }
        for (size_t index = 0; index < other->len; index++) {
            if (!add_member(reader, other->pdata[index], error)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_test(GenDataReader *reader, const char *text, GError **error)
{
    TpsTest *test = g_new0(TpsTest, 1);
    g_ptr_array_add(reader->data->tests, test);
    test->name = reader->names_by_place
                     ? g_strdup_printf("%02u", reader->data->tests->len)
                     : g_strdup_printf("%s-%02u", reader->prefix, ++reader->own_tests);
    test->line = reader->line;
    test->command = words_split_quoted(text);
    if (!test->command) {
        return fail(reader, "the quotes are not in pairs", text, error);
    }
    return add_member(reader, test, error);
}

static bool read_line(GenDataReader *reader, const char *text, GError **error)
{
    g_auto(GStrv) words = setting_split(text);
    if (!words[0] || words[0][0] == '#') {
        return true;
    }
    if (strcmp(words[0], "@subtask") == 0 || strcmp(words[0], "@testset") == 0) {
        return begin_set(reader, words, error);
    }
    if (!reader->set) {
        return fail(reader, "this comes before the first @subtask", words[0], error);
    }
    if (strcmp(words[0], "@include") == 0) {
        return include_sets(reader, words + 1, error);
    }
    if (words[0][0] == '@') {
        return fail(reader, "there is no such directive", words[0], error);
    }
    return add_test(reader, text, error);
}

bool tps_gen_data_read(const Loading *loading, TpsGenData *data, GError **error)
{
    data->path = loading_path(loading, "gen/data");
    data->tests = g_ptr_array_new_with_free_func(tps_test_free);
    data->sets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    data->subtasks = g_ptr_array_new();
    g_auto(GenDataReader) reader = {.data = data,
                                    .names_by_place = loading->problem->is_output_only,
                                    .members = g_hash_table_new(NULL, NULL)};
    g_auto(GStrv) lines = package_parts_read_lines(data->path, error);
    for (char **line = lines; line && *line; line++) {
        reader.line++;
        if (!read_line(&reader, *line, error)) {
            return false;
        }
    }
    return lines != NULL;
}
