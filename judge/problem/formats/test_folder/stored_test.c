#include "problem/formats/test_folder/stored_test.h"

#include "base/file.h"
#include "problem/formats/test_folder/data_file.h"

static void stored_free(void *data)
{
    StoredTest *stored = data;
    g_free(stored->input);
    g_free(stored->answer);
    g_free(stored->output);
    g_free(stored);
}

GHashTable *stored_test_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stored_free);
}

static StoredTest *find_or_add(GHashTable *table, const char *name)
{
    StoredTest *stored = g_hash_table_lookup(table, name);
    if (!stored) {
        stored = g_new0(StoredTest, 1);
        g_hash_table_insert(table, g_strdup(name), stored);
    }
    return stored;
}

/* The member of `stored` for a file with that extension, or NULL if it is not a test's. */
static char **slot_for_extension(StoredTest *stored, const char *extension)
{
    if (g_ascii_strcasecmp(extension, "in") == 0) {
        return &stored->input;
    }
    if (g_ascii_strcasecmp(extension, "ans") == 0) {
        return &stored->answer;
    }
    if (g_ascii_strcasecmp(extension, "out") == 0) {
        return &stored->output;
    }
    return NULL;
}

bool stored_test_add_file(Loading *loading, const char *file, GError **error)
{
    const char *extension = file_extension(file);
    if (!slot_for_extension(&(StoredTest){0}, extension)) {
        return true;
    }
    g_autofree char *name = g_strndup(file, extension - 1 - file);
    char **slot = slot_for_extension(find_or_add(loading->stored, name), extension);
    if (*slot) {
        return error_input(error, "%s: %s and %s differ only in letter case; remove one",
                           loading->problem->data_folder, *slot, file);
    }
    *slot = g_strdup(file);
    return true;
}

/* NULL if `stored` does not have the file. */
static char **find_slot(StoredTest *stored, const char *file)
{
    char **const slots[] = {&stored->input, &stored->answer, &stored->output};
    for (size_t index = 0; index < G_N_ELEMENTS(slots); index++) {
        if (g_strcmp0(*slots[index], file) == 0) {
            return slots[index];
        }
    }
    return NULL;
}

StoredTest *stored_test_find(const Loading *loading, const char *file)
{
    const char *dot = strrchr(file, '.');
    if (!dot) {
        return NULL;
    }
    g_autofree char *name = g_strndup(file, dot - file);
    StoredTest *stored = g_hash_table_lookup(loading->stored, name);
    return stored && find_slot(stored, file) ? stored : NULL;
}

static void move_file(const Loading *loading, const char *file, char **slot)
{
    StoredTest *former = stored_test_find(loading, file);
    if (former) {
        char **former_slot = find_slot(former, file);
        g_clear_pointer(former_slot, g_free);
    }
    g_free(*slot);
    *slot = g_strdup(file);
}

void stored_test_set_input(Loading *loading, const char *name, const char *file)
{
    move_file(loading, file, &find_or_add(loading->stored, name)->input);
}

void stored_test_set_answer(Loading *loading, const char *name, const char *file)
{
    StoredTest *stored = find_or_add(loading->stored, name);
    if (g_strcmp0(stored->answer, file) != 0) {
        g_clear_pointer(&stored->answer, g_free); /* which the solver made, before there was one */
        move_file(loading, file, &stored->output);
    }
}

bool stored_test_has_settings_or_files(const Loading *loading, const char *name)
{
    g_autofree char *settings = loading_data_path(loading, name, ".yaml");
    g_autofree char *files = loading_data_path(loading, name, ".files");
    return file_is_regular(settings) || file_is_folder(files);
}

bool stored_test_is_settings_file(const Loading *loading, const char *file)
{
    if (!g_str_has_suffix(file, ".yaml")) {
        return false;
    }
    g_autofree char *name = g_strndup(file, strlen(file) - strlen(".yaml"));
    return g_hash_table_contains(loading->stored, name);
}

/*
 * Whether the NAME.ans is absent or was made by the solver. The judge's checksum list has only
 * what the judge made, so one that has the input too was written by something else.
 */
static bool is_solvers(const Loading *loading, const StoredTest *stored)
{
    if (!data_file_is_users(loading, stored->answer)) {
        return true;
    }
    if (!loading->problem->solver || !data_file_is_checked_out(loading, stored->answer)) {
        return false;
    }
    return !stored->input || !g_hash_table_contains(loading->generated->checksums, stored->input);
}

const char *stored_test_own_answer(const Loading *loading, const StoredTest *stored)
{
    if (!is_solvers(loading, stored)) {
        return stored->answer;
    }
    /* In a package, a NAME.out beside a NAME.ans is only what the statement shows. */
    if (stored->answer && !loading->problem->format->out_file_is_answer) {
        return NULL;
    }
    return stored->output;
}

bool stored_test_is_sample(const Loading *loading, const char *name)
{
    const StoredTest *stored = g_hash_table_lookup(loading->stored, name);
    return loading_is_sample(name) &&
           (!stored || !stored->input || loading_is_sample(stored->input));
}
