#include "problem/statement/samples.h"

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "problem/snapshot/snapshot.h"
#include "problem/statement/sample_files.h"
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

static bool add_file(json_t *sample, const char *key, const Problem *problem, const char *path,
                     GError **error)
{
    g_autoptr(Blob) content = snapshot_read_file(problem, path, error);
    if (content) {
        json_object_set_new(sample, key, samples_show_blob(content));
    }
    return content != NULL;
}

static bool add_pair(json_t *samples, const Problem *problem, const char *name,
                     const char *input_path, const char *answer_path, GError **error)
{
    json_t *sample = json_pack("{so}", "name", json_from_text(name));
    json_array_append_new(samples, sample);
    return add_file(sample, "input", problem, input_path, error) &&
           add_file(sample, "answer", problem, answer_path, error);
}

/* Shows the sample's file of this kind under `key`, if it has one. */
static bool add_form(json_t *sample, const char *key, const Problem *problem, const char *name,
                     const char *kind, GError **error)
{
    g_autoptr(GBytes) content = NULL;
    if (!sample_files_read(problem, name, kind, &content, error)) {
        return false;
    }
    if (content) {
        json_object_set_new(sample, key, samples_show_bytes(content));
    }
    return true;
}

/*
 * A package may give a sample in another form for its statement. An interactor's input is not for
 * contestants, so nothing but that form is shown of it. `test` may be NULL.
 */
static bool add_named(json_t *samples, const Problem *problem, const char *name, const Test *test,
                      GError **error)
{
    json_auto_t *sample = json_pack("{so}", "name", json_from_text(name));
    if (!add_form(sample, "interaction", problem, name, "interaction", error)) {
        return false;
    }
    if (json_object_get(sample, "interaction")) {
        json_array_append(samples, sample);
        return true;
    }
    bool shows_test = test && !problem->interactor;
    if (shows_test && test_code(test)) {
        json_object_set_new(sample, "code", json_from_text(test_code(test)));
    }
    if (shows_test) {
        json_object_set_new(sample, "input", samples_show_blob(test->input));
    }
    json_object_set_new(sample, "answer",
                        shows_test ? samples_show_blob(test->answer) : json_string(""));
    if (problem->format->shows_sample_out_file &&
        !add_form(sample, "answer", problem, name, "out", error)) {
        return false;
    }
    if (!add_form(sample, "input", problem, name, "in.statement", error) ||
        !add_form(sample, "answer", problem, name, "ans.statement", error)) {
        return false;
    }
    if (json_object_get(sample, "input")) {
        json_array_append(samples, sample);
    }
    return true;
}

/* Adds to `tests` the samples that exist only for the statement, with no test. */
static void list_untested(const Problem *problem, GHashTable *tests, GPtrArray *names)
{
    g_auto(GStrv) shown = sample_files_list_shown(problem);
    for (char **name = shown; *name; name++) {
        if (!g_hash_table_contains(tests, *name)) {
            char *copy = g_strdup(*name);
            g_hash_table_insert(tests, copy, NULL);
            g_ptr_array_add(names, copy);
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
