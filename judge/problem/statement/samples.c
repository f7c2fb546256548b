#include "problem/statement/samples.h"

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "problem/snapshot/snapshot.h"
#include "problem/statement/statement.h"

json_t *samples_show_bytes(GBytes *bytes)
{
    size_t size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    g_autofree char *text = text_inert(data ?: "", (gssize)MIN(size, MAX_SHOWN_BYTES));
    if (size <= MAX_SHOWN_BYTES) {
        return json_string(text);
    }
    return json_sprintf("%s\n[cut after %d KiB]\n", text, MAX_SHOWN_BYTES / 1024);
}

json_t *samples_show_blob(Blob *blob)
{
    g_autoptr(GBytes) content = blob_read(blob, G_MAXSIZE);
    return samples_show_bytes(content);
}

/* NULL if there is no such file. */
static char *find_beside(const char *stem, const char *suffix)
{
    g_autofree char *path = g_strconcat(stem, suffix, NULL);
    return file_is_regular(path) ? g_steal_pointer(&path) : NULL;
}

/* Shows the file at `path`, or nothing if that is NULL. */
static bool add_file(json_t *sample, const char *key, const Problem *problem, const char *path,
                     GError **error)
{
    g_autoptr(Blob) content = snapshot_read_file(problem, path, error);
    if (content) {
        json_object_set_new(sample, key, samples_show_blob(content));
    }
    return content != NULL;
}

static json_t *add_sample(json_t *samples, const char *name)
{
    json_t *sample = json_pack("{so}", "name", json_from_text(name));
    json_array_append_new(samples, sample);
    return sample;
}

static bool add_pair(json_t *samples, const Problem *problem, const char *name,
                     const char *input_path, const char *answer_path, GError **error)
{
    json_t *sample = add_sample(samples, name);
    return add_file(sample, "input", problem, input_path, error) &&
           add_file(sample, "answer", problem, answer_path, error);
}

/*
 * A package may give a sample in another form for its statement. An interactor's input is not for
 * contestants, so nothing but that form is shown of it. `test` may be NULL.
 */
static bool add_named(json_t *samples, const Problem *problem, const char *name, const Test *test,
                      GError **error)
{
    g_autofree char *stem = g_build_filename(problem->data_folder ?: problem->folder, name, NULL);
    g_autofree char *interaction = find_beside(stem, ".interaction");
    if (interaction) {
        return add_file(add_sample(samples, name), "interaction", problem, interaction, error);
    }
    g_autofree char *input = find_beside(stem, ".in.statement");
    g_autofree char *answer = find_beside(stem, ".ans.statement");
    if (!answer && problem->format->shows_sample_out_file) {
        answer = find_beside(stem, ".out");
    }
    if (!test || problem->interactor) {
        return !input || add_pair(samples, problem, name, input, answer, error);
    }
    json_t *sample = add_sample(samples, name);
    if (test_code(test)) {
        json_object_set_new(sample, "code", json_from_text(test_code(test)));
    }
    json_object_set_new(sample, "input", samples_show_blob(test->input));
    json_object_set_new(sample, "answer", samples_show_blob(test->answer));
    if (input && !add_file(sample, "input", problem, input, error)) {
        return false;
    }
    return !answer || add_file(sample, "answer", problem, answer, error);
}

/* Adds to `tests` the samples that exist only for the statement, with no test. */
static void list_untested(const Problem *problem, GHashTable *tests, GPtrArray *names)
{
    g_autofree char *folder =
        g_build_filename(problem->data_folder ?: problem->folder, "sample", NULL);
    g_auto(GStrv) files = file_list(folder, NULL);
    for (char **file = files; file && *file; file++) {
        const char *suffix = strstr(*file, ".interaction") ?: strstr(*file, ".in.statement");
        g_autofree char *name =
            suffix ? g_strdup_printf("sample/%.*s", (int)(suffix - *file), *file) : NULL;
        if (name && !g_hash_table_contains(tests, name)) {
            g_hash_table_insert(tests, name, NULL);
            g_ptr_array_add(names, g_steal_pointer(&name));
        }
    }
}

static bool add_tests(json_t *samples, const Problem *problem, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) tests = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        g_hash_table_insert(tests, test->name, test);
        if (test->is_sample && !test->unit.id) {
            g_ptr_array_add(names, g_strdup(test->name));
        }
    }
    list_untested(problem, tests, names);
    for (size_t index = 0; index < MIN(names->len, MAX_SAMPLES); index++) {
        const char *name = names->pdata[index];
        if (!add_named(samples, problem, name, g_hash_table_lookup(tests, name), error)) {
            return false;
        }
    }
    return true;
}

/* Polygon keeps the statement's form of each sample beside the statement. */
static bool add_polygon_examples(json_t *samples, const Problem *problem, GError **error)
{
    g_autofree char *folder = statement_polygon_folder(problem);
    for (int number = 1; folder && number <= MAX_SAMPLES; number++) {
        g_autofree char *name = g_strdup_printf("example.%02d", number);
        g_autofree char *input = g_build_filename(folder, name, NULL);
        g_autofree char *answer = find_beside(input, ".a");
        if (answer && file_is_regular(input) &&
            !add_pair(samples, problem, name, input, answer, error)) {
            return false;
        }
    }
    return true;
}

json_t *samples_describe(const Problem *problem, GError **error)
{
    json_auto_t *samples = json_array();
    if (!add_polygon_examples(samples, problem, error)) {
        return NULL;
    }
    if (json_array_size(samples) == 0 && !add_tests(samples, problem, error)) {
        return NULL;
    }
    return json_incref(samples);
}
