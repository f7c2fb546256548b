#include "problem/formats/test_folder/data_scan.h"

#include "base/file.h"
#include "base/gather.h"
#include "problem/formats/judge_yaml/unit_tests.h"
#include "problem/formats/kattis/generators_yaml.h"
#include "problem/formats/test_folder/stored_test.h"

#include <dirent.h>
#include <errno.h>

enum { MAX_DEPTH = 16, MAX_ENTRIES = 1000 * 1000 };

typedef struct {
    Loading *loading;
    const char *data_folder;
    size_t entries;
} DataScan;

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

bool data_scan_is_in_other_folder(const char *file)
{
    return find_other_folder(file) != NULL;
}

static bool holds_no_tests(const char *folder, const char *name)
{
    const OtherFolder *other = *folder ? NULL : find_other_folder(name);
    return gather_is_junk(name) || g_str_has_suffix(name, ".files") ||
           (other && !other->is_scanned);
}

/* For example, a handout that was exported into the problem's own folder. */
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

static bool scan_folder(DataScan *scan, const char *folder, int depth, GError **error);

static bool scan_entry(DataScan *scan, const char *folder, const struct dirent *entry, int depth,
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
    if (unit_tests_own(scan->loading, path)) {
        return true;
    }
    if (entry->d_type == DT_REG || !file_is_folder(path)) {
        g_ptr_array_add(scan->loading->data_files, g_strdup(name));
        return stored_test_add_file(scan->loading, name, error);
    }
    if (is_inner_problem(scan->loading->problem, path)) {
        problem_warn(scan->loading->problem,
                     "%s: has a judge.yaml, so it is another problem, and its tests are left out",
                     path);
        return true;
    }
    return scan_folder(scan, name, depth + 1, error);
}

static bool scan_folder(DataScan *scan, const char *folder, int depth, GError **error)
{
    g_autofree char *path = g_build_filename(scan->data_folder, folder, NULL);
    if (depth > MAX_DEPTH) {
        return error_input(error, "%s: folders more than %d deep; is there a loop of links?", path,
                           MAX_DEPTH);
    }
    DIR *dir = opendir(path);
    if (!dir) {
        if (errno == ENOENT) {
            return true;
        }
        return error_errno(error, JUDGE_ERROR_INPUT, "%s", path);
    }
    bool ok = true;
    for (const struct dirent *entry = readdir(dir); entry && ok; entry = readdir(dir)) {
        ok = scan_entry(scan, folder, entry, depth, error);
    }
    closedir(dir);
    return ok;
}

static bool scan_data_folder(Loading *loading, GError **error)
{
    DataScan scan = {loading, loading->problem->data_folder, 0};
    if (loading->problem->format->has_free_test_layout) {
        return scan_folder(&scan, "", 0, error);
    }
    if (!scan_folder(&scan, "sample", 1, error) || !scan_folder(&scan, "secret", 1, error)) {
        return false;
    }
    if (g_hash_table_size(loading->stored) > 0 || generators_yaml_exists(loading)) {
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

bool data_scan_run(Loading *loading, GError **error)
{
    loading->generated = generated_record_load(loading->problem->data_folder);
    loading->data_files = g_ptr_array_new_with_free_func(g_free);
    loading->stored = stored_test_table_new();
    if (!scan_data_folder(loading, error)) {
        return false;
    }
    g_ptr_array_sort(loading->data_files, compare_paths);
    return true;
}
