#include "grading/gradescope/problem_copy.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/text.h"
#include "base/yaml/yaml_writer.h"
#include "problem/generated_record.h"

#include <fcntl.h>

enum { MAX_DEPTH = 32 };

typedef struct {
    const Problem *problem;
    const char *folder; /* the problem's, without links */
    GHashTable *paths;  /* absolute: what is to be copied */
    char *top;          /* the folder that they are all under */
    struct stat skipped;
} ProblemCopier;

/* The absolute path, from the problem's folder without links: ".." is followed from there. */
static char *locate(const ProblemCopier *copier, const char *path)
{
    const char *named = copier->problem->folder;
    size_t length = strlen(named);
    bool is_inner = strncmp(path, named, length) == 0 && (path[length] == '/' || !path[length]);
    g_autofree char *joined =
        is_inner ? g_strconcat(copier->folder, path + length, NULL) : g_strdup(path);
    return g_canonicalize_filename(joined, NULL);
}

static void add_path(ProblemCopier *copier, const char *path)
{
    char *absolute = path ? locate(copier, path) : NULL;
    if (!absolute) {
        return;
    }
    g_hash_table_add(copier->paths, absolute);
    while (strcmp(copier->top, "/") != 0 && !file_is_within(absolute, copier->top)) {
        g_autofree char *inner = copier->top;
        copier->top = g_path_get_dirname(inner);
    }
}

static void add_program_paths(ProblemCopier *copier, const char *path, char *const *parts)
{
    add_path(copier, path);
    for (char *const *part = parts; part && *part; part++) {
        add_path(copier, *part);
    }
}

/* The model keeps only the content of what judge.yaml lists under `files`, at any depth. */
static void add_given_files(ProblemCopier *copier, const Node *node, bool is_path)
{
    if (node && node->text && is_path) {
        g_autofree char *path = g_build_filename(copier->problem->folder, node->text, NULL);
        add_path(copier, file_is_regular(path) ? path : NULL);
    }
    for (size_t index = 0; node && index < node_length(node); index++) {
        bool is_map = node->kind == NODE_MAP;
        add_given_files(copier, node_item(node, index),
                        is_map ? strcmp(node_key(node, index), "files") == 0 : is_path);
    }
}

/* `listed` is a path or a list of them. */
static void add_listed_paths(ProblemCopier *copier, const Node *listed)
{
    if (listed && listed->text) {
        g_autofree char *path = g_canonicalize_filename(listed->text, copier->folder);
        add_path(copier, path);
    }
    for (size_t index = 0; index < node_length(listed); index++) {
        add_listed_paths(copier, node_item(listed, index));
    }
}

static void add_all_paths(ProblemCopier *copier)
{
    const Problem *problem = copier->problem;
    add_path(copier, problem->folder);
    add_path(copier, problem->data_folder);
    add_path(copier, problem->solver);
    add_given_files(copier, node_get(problem->settings, "tests"), false);
    add_listed_paths(copier, node_get(problem->settings, "libraries"));
    add_listed_paths(copier, node_get(problem->settings, "unit_tests"));
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Recipe *recipe = problem_test(problem, index)->recipe;
        if (recipe) {
            add_program_paths(copier, recipe->generator, recipe->parts);
            add_program_paths(copier, recipe->solver, recipe->solver_parts);
        }
    }
}

/* The time is kept, since the record of generated files goes by it. */
static bool copy_file(const char *source, const struct stat *status, const char *target,
                      GError **error)
{
    g_autofree char *folder = g_path_get_dirname(target);
    auto_fd from = file_open(source, error);
    if (from < 0) {
        return false;
    }
    auto_fd to = -1;
    if (g_mkdir_with_parents(folder, 0700) == 0) {
        to = open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    }
    const struct timespec times[] = {status->st_atim, status->st_mtim};
    if (to < 0 || !file_copy(from, to) || futimens(to, times) < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot copy %s to %s", source, target);
    }
    return true;
}

static bool copy_tree(const ProblemCopier *copier, const char *source, const char *target,
                      int depth, GError **error)
{
    struct stat status;
    if (stat(source, &status) < 0 ||
        (status.st_dev == copier->skipped.st_dev && status.st_ino == copier->skipped.st_ino)) {
        return true;
    }
    if (S_ISREG(status.st_mode) && !file_is_regular(target)) {
        return copy_file(source, &status, target, error);
    }
    if (!S_ISDIR(status.st_mode)) {
        return true; /* already copied, or not a file */
    }
    if (depth > MAX_DEPTH) {
        return error_input(error, "%s: folders more than %d deep; is there a loop of links?",
                           source, MAX_DEPTH);
    }
    g_autoptr(GDir) folder = g_dir_open(source, 0, NULL);
    if (!folder) {
        return error_errno(error, JUDGE_ERROR_INPUT, "%s", source);
    }
    for (const char *name = NULL; (name = g_dir_read_name(folder));) {
        bool is_needed =
            strcmp(name, GENERATED_RECORD_FILE) == 0 || strcmp(name, ".timelimit") == 0;
        if (gather_is_junk(name) && !is_needed) {
            continue;
        }
        g_autofree char *from = g_build_filename(source, name, NULL);
        g_autofree char *to = g_build_filename(target, name, NULL);
        if (!copy_tree(copier, from, to, depth + 1, error)) {
            return false;
        }
    }
    return true;
}

static bool copy_all(const ProblemCopier *copier, const char *target, GError **error)
{
    g_autoptr(GList) paths = text_sorted_keys(copier->paths);
    for (const GList *path = paths; path; path = path->next) {
        const char *source = path->data;
        g_autofree char *copy = g_build_filename(target, source + strlen(copier->top), NULL);
        if (!copy_tree(copier, source, copy, 0, error)) {
            return false;
        }
    }
    return true;
}

/* `setting` is a path or a list of them. Returns whether any was absolute. */
static bool make_relative(const ProblemCopier *copier, json_t *setting)
{
    bool any_moved = false;
    for (size_t index = 0; index < json_array_size(setting); index++) {
        any_moved |= make_relative(copier, json_array_get(setting, index));
    }
    const char *given = json_string_value(setting);
    if (!given || !g_path_is_absolute(given)) {
        return any_moved;
    }
    g_autofree char *absolute = locate(copier, given);
    g_autoptr(GString) path = g_string_new(".");
    for (const char *at = copier->folder + strlen(copier->top) - 1; *at; at++) {
        g_string_append(path, *at == '/' ? "/.." : "");
    }
    g_autofree char *relative = g_build_filename(path->str, absolute + strlen(copier->top), NULL);
    json_string_set(setting, relative);
    return true;
}

static bool rewrite_settings(const ProblemCopier *copier, const char *copy, GError **error)
{
    json_auto_t *settings = yaml_writer_node(copier->problem->settings);
    static const char *const PATH_KEYS[] = {"solver", "testdata", "libraries", "unit_tests"};
    bool any_moved = false;
    for (size_t index = 0; index < G_N_ELEMENTS(PATH_KEYS); index++) {
        any_moved |= make_relative(copier, json_object_get(settings, PATH_KEYS[index]));
    }
    if (!any_moved) {
        return true;
    }
    g_autofree char *path = g_build_filename(copy, "judge.yaml", NULL);
    g_autoptr(GBytes) text = yaml_writer_emit(settings);
    return g_file_set_contents(path, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text),
                               error);
}

/* Not in judge.yaml, whose mere presence changes how a package is read. */
static bool store_time_limit(const ProblemLimits *limits, const char *copy, GError **error)
{
    if (limits->source == TIME_LIMIT_STORED) {
        return true;
    }
    g_autofree char *path = g_build_filename(copy, ".timelimit", NULL);
    g_autofree char *text = g_strdup_printf("%.17g\n", limits->seconds);
    return g_file_set_contents(path, text, -1, error);
}

char *problem_copy_make(const Problem *problem, const char *target, const char *skipped,
                        GError **error)
{
    g_autofree char *folder = realpath(problem->folder, NULL);
    if (!folder) {
        error_errno(error, JUDGE_ERROR_INPUT, "%s", problem->folder);
        return NULL;
    }
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ProblemCopier copier = {problem, folder, paths, .top = g_path_get_dirname(folder)};
    stat(skipped, &copier.skipped);
    add_all_paths(&copier);
    g_autofree char *top = copier.top;
    g_autofree char *copy = g_build_filename(target, folder + strlen(top), NULL);
    if (!copy_all(&copier, target, error) || !rewrite_settings(&copier, copy, error) ||
        !store_time_limit(&problem->limits, copy, error)) {
        return NULL;
    }
    return g_steal_pointer(&copy);
}
