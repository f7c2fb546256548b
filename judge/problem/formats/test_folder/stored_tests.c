#include "problem/formats/test_folder/stored_tests.h"

#include "base/file.h"
#include "base/gather.h"
#include "problem/formats/kattis/generators_yaml.h"

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

enum { MAX_DEPTH = 16, MAX_ENTRIES = 1000 * 1000 };

typedef struct {
    Problem *problem;
    const char *data_folder;
    GPtrArray *files;
    GHashTable *stored;
    size_t entries;
} Scan;

static void stored_free(void *data)
{
    Stored *stored = data;
    g_free(stored->input);
    g_free(stored->answer);
    g_free(stored->output);
    g_free(stored);
}

static Stored *find_or_add(GHashTable *table, const char *name)
{
    Stored *stored = g_hash_table_lookup(table, name);
    if (!stored) {
        stored = g_new0(Stored, 1);
        g_hash_table_insert(table, g_strdup(name), stored);
    }
    return stored;
}

static bool note_file(Scan *scan, const char *file, GError **error)
{
    g_ptr_array_add(scan->files, g_strdup(file));
    const char *extension = file_extension(file);
    bool is_input = g_ascii_strcasecmp(extension, "in") == 0;
    bool is_answer = g_ascii_strcasecmp(extension, "ans") == 0;
    if (!is_input && !is_answer && g_ascii_strcasecmp(extension, "out") != 0) {
        return true;
    }
    g_autofree char *name = g_strndup(file, extension - 1 - file);
    Stored *stored = find_or_add(scan->stored, name);
    char **answer_slot = is_answer ? &stored->answer : &stored->output;
    char **slot = is_input ? &stored->input : answer_slot;
    if (*slot) {
        return error_input(error, "%s: %s and %s differ only in letter case; remove one",
                           scan->data_folder, *slot, file);
    }
    *slot = g_strdup(file);
    return true;
}

static bool scan_folder(Scan *scan, const char *folder, int depth, GError **error);

/* A plain problem keeps these beside its tests. In some, a NAME.in is a test all the same. */
typedef struct {
    const char *name;
    bool is_scanned;
} OtherFolder;

static const OtherFolder OTHER_FOLDERS[] = {
    {"include", false},         {"starter", false},          {"submissions", false},
    {"statement", false},       {"attachments", true},       {"problem_statement", true},
    {"solution", true},         {"generators", true},        {"input_validators", true},
    {"output_validator", true}, {"output_validators", true},
};

static const OtherFolder *find_other_folder(const char *path)
{
    for (size_t index = 0; index < G_N_ELEMENTS(OTHER_FOLDERS); index++) {
        if (file_is_within(path, OTHER_FOLDERS[index].name)) {
            return &OTHER_FOLDERS[index];
        }
    }
    return NULL;
}

bool stored_is_in_other_folder(const char *file)
{
    return find_other_folder(file) != NULL;
}

static bool holds_no_tests(const char *folder, const char *name)
{
    const OtherFolder *other = *folder ? NULL : find_other_folder(name);
    return gather_is_junk(name) || g_str_has_suffix(name, ".files") ||
           (other && !other->is_scanned);
}

/* As a handout is that was exported into the problem's folder. */
static bool is_inner_problem(const Problem *problem, const char *path)
{
    g_autofree char *settings = g_build_filename(path, "judge.yaml", NULL);
    if (!problem->course.is_plain || !file_is_regular(settings)) {
        return false;
    }
    g_autofree char *inner = realpath(path, NULL);
    g_autofree char *own = realpath(problem->folder, NULL);
    return g_strcmp0(inner, own) != 0;
}

static bool scan_entry(Scan *scan, const char *folder, const struct dirent *entry, int depth,
                       GError **error)
{
    if (holds_no_tests(folder, entry->d_name)) {
        return true;
    }
    g_autofree char *name = g_build_filename(folder, entry->d_name, NULL);
    g_autofree char *path = g_build_filename(scan->data_folder, name, NULL);
    if (++scan->entries > MAX_ENTRIES) {
        return error_input(error, "%s: more than the limit of %d files", scan->data_folder,
                           MAX_ENTRIES);
    }
    if (entry->d_type == DT_REG || !file_is_folder(path)) {
        return note_file(scan, name, error);
    }
    if (is_inner_problem(scan->problem, path)) {
        problem_warn(scan->problem,
                     "%s: has a judge.yaml, so it is another problem, and its tests are left out",
                     path);
        return true;
    }
    return scan_folder(scan, name, depth + 1, error);
}

static bool scan_folder(Scan *scan, const char *folder, int depth, GError **error)
{
    g_autofree char *path = g_build_filename(scan->data_folder, folder, NULL);
    if (depth > MAX_DEPTH) {
        return error_input(error, "%s: folders more than %d deep; is there a loop of links?", path,
                           MAX_DEPTH);
    }
    DIR *dir = opendir(path);
    if (!dir) {
        return errno == ENOENT || error_errno(error, JUDGE_ERROR_INPUT, "%s", path);
    }
    bool ok = true;
    for (const struct dirent *entry = readdir(dir); entry && ok; entry = readdir(dir)) {
        ok = scan_entry(scan, folder, entry, depth, error);
    }
    closedir(dir);
    return ok;
}

static bool scan_data_folder(const Loading *loading, GError **error)
{
    Scan scan = {loading->problem, loading->problem->data_folder, loading->data_files,
                 loading->stored, 0};
    if (loading->problem->format->has_free_test_layout) {
        return scan_folder(&scan, "", 0, error);
    }
    if (!scan_folder(&scan, "sample", 1, error) || !scan_folder(&scan, "secret", 1, error)) {
        return false;
    }
    if (g_hash_table_size(loading->stored) > 0 || plan_exists(loading)) {
        return true;
    }
    /* Some packages keep their tests in data/ itself. */
    g_ptr_array_set_size(loading->data_files, 0);
    return scan_folder(&scan, "", 0, error);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool stored_scan(Loading *loading, GError **error)
{
    loading->ledger = generated_record_load(loading->problem->data_folder);
    loading->data_files = g_ptr_array_new_with_free_func(g_free);
    loading->stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stored_free);
    if (!scan_data_folder(loading, error)) {
        return false;
    }
    g_ptr_array_sort(loading->data_files, compare_paths);
    return true;
}

/* NULL if `stored` does not have the file. */
static char **find_slot(Stored *stored, const char *file)
{
    char **const slots[] = {&stored->input, &stored->answer, &stored->output};
    for (size_t index = 0; index < G_N_ELEMENTS(slots); index++) {
        if (g_strcmp0(*slots[index], file) == 0) {
            return slots[index];
        }
    }
    return NULL;
}

Stored *stored_find(const Loading *loading, const char *file)
{
    const char *dot = strrchr(file, '.');
    if (!dot) {
        return NULL;
    }
    g_autofree char *name = g_strndup(file, dot - file);
    Stored *stored = g_hash_table_lookup(loading->stored, name);
    return stored && find_slot(stored, file) ? stored : NULL;
}

static void move_file(const Loading *loading, const char *file, char **slot)
{
    Stored *former = stored_find(loading, file);
    if (former) {
        char **former_slot = find_slot(former, file);
        g_clear_pointer(former_slot, g_free);
    }
    g_free(*slot);
    *slot = g_strdup(file);
}

void stored_set_input(Loading *loading, const char *name, const char *file)
{
    move_file(loading, file, &find_or_add(loading->stored, name)->input);
}

void stored_set_answer(Loading *loading, const char *name, const char *file)
{
    Stored *stored = find_or_add(loading->stored, name);
    if (g_strcmp0(stored->answer, file) != 0) {
        g_clear_pointer(&stored->answer, g_free); /* which the solver made, before there was one */
        move_file(loading, file, &stored->output);
    }
}

bool stored_has_settings_or_files(const Loading *loading, const char *name)
{
    g_autofree char *settings = loading_data_path(loading, name, ".yaml");
    g_autofree char *files = loading_data_path(loading, name, ".files");
    return file_is_regular(settings) || file_is_folder(files);
}

bool stored_is_settings(const Loading *loading, const char *file)
{
    if (!g_str_has_suffix(file, ".yaml")) {
        return false;
    }
    g_autofree char *name = g_strndup(file, strlen(file) - strlen(".yaml"));
    return g_hash_table_contains(loading->stored, name);
}

char *stored_path(const Loading *loading, const char *file)
{
    return g_build_filename(loading->problem->data_folder, file, NULL);
}

bool stored_is_given(const Loading *loading, const char *file)
{
    g_autofree char *path = stored_path(loading, file);
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    return g_hash_table_contains(loading->given_paths, canonical);
}

bool stored_is_program(const Loading *loading, const char *file)
{
    g_autofree char *path = stored_path(loading, file);
    auto_fd fd = file_open(path, NULL);
    char start[4];
    return fd >= 0 && read(fd, start, sizeof start) == sizeof start &&
           memcmp(start, "\177ELF", sizeof start) == 0;
}

bool stored_is_users(const Loading *loading, const char *file)
{
    return file && !generated_record_owns(loading->ledger, file);
}

bool stored_is_checked_out(const Loading *loading, const char *file)
{
    return stored_is_users(loading, file) &&
           g_hash_table_contains(loading->ledger->checksums, file) &&
           generated_record_examine(loading->ledger, file, NULL) == FILE_STALE;
}

bool stored_is_by_hand(const Loading *loading, const char *file)
{
    return stored_is_users(loading, file) && !stored_is_checked_out(loading, file);
}

/* The judge lists only what it made, so a list that has the input too is someone else's. */
static bool is_solvers(const Loading *loading, const Stored *stored)
{
    if (!stored_is_users(loading, stored->answer)) {
        return true;
    }
    if (!loading->problem->solver || !stored_is_checked_out(loading, stored->answer)) {
        return false;
    }
    return !stored->input || !g_hash_table_contains(loading->ledger->checksums, stored->input);
}

const char *stored_own_answer(const Loading *loading, const Stored *stored)
{
    if (!is_solvers(loading, stored)) {
        return stored->answer;
    }
    /* In a package, NAME.out is what the statement shows, and need not be the answer. */
    return loading->problem->format->out_file_is_answer || !stored->answer ? stored->output : NULL;
}

bool stored_is_sample(const Loading *loading, const char *name)
{
    const Stored *stored = g_hash_table_lookup(loading->stored, name);
    return loading_is_sample(name) &&
           (!stored || !stored->input || loading_is_sample(stored->input));
}
