#include "problem/formats/dmoj/dmoj.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "problem/formats/archive/extract.h"
#include "problem/formats/dmoj/dmoj_cases.h"
#include "problem/formats/dmoj/dmoj_programs.h"
#include "problem/formats/kattis/submissions.h"
#include "problem/formats/kattis/validators.h"
#include "problem/formats/named_files.h"
#include "problem/formats/package_parts.h"

#define PROBLEM_KEYS                                                                          \
    "archive test_cases pretest_test_cases signature_grader interactive unbuffered symlinks " \
    "hints file_io output_limit_length binary_data short_circuit"

/* DMOJ keeps the first two in its site's database. The third is its judge's default. */
enum { USUAL_SECONDS = 2, USUAL_MEMORY_MIB = 256, USUAL_OUTPUT_MIB = 24, MIB = 1024 * 1024 };

static void dmoj_package_clear(DmojPackage *dmoj)
{
    g_free(dmoj->archive);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DmojPackage, dmoj_package_clear)

/* Other tools have an init.yml too. One that cannot be read must not pass for a plain folder. */
bool dmoj_recognises(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "init.yml", NULL);
    g_autoptr(GBytes) text = file_read(path, NODE_MAX_BYTES, NULL);
    g_autoptr(GBytes) clean = text ? saved_text_clean(text) : NULL;
    g_autoptr(Node) root =
        clean ? node_parse(path, g_bytes_get_data(clean, NULL) ?: "", g_bytes_get_size(clean), NULL)
              : NULL;
    g_auto(GStrv) keys = setting_split(PROBLEM_KEYS " checker generator custom_judge");
    for (char **key = keys; root && *key; key++) {
        if (node_get(root, *key)) {
            return true;
        }
    }
    return !root || root->kind == NODE_NULL;
}

static bool read_limits(Loading *loading, const Node *root, GError **error)
{
    Problem *problem = loading->problem;
    ProblemLimits *limits = &problem->limits;
    double output_bytes = USUAL_OUTPUT_MIB * MIB;
    if (!setting_number(root, "output_limit_length", (Range){1, 1e10, "a number of bytes"},
                        &output_bytes, error)) {
        return false;
    }
    limits->seconds = USUAL_SECONDS;
    limits->memory_mib = USUAL_MEMORY_MIB;
    limits->output_mib = output_bytes / MIB;
    if (!package_parts_read_own_settings(loading, error)) {
        return false;
    }
    if (!node_get(problem->settings, "time_limit") ||
        !node_get(problem->settings, "memory_limit")) {
        problem_warn(problem,
                     "%s: DMOJ keeps the limits elsewhere, so they are %g s and %g MiB; state "
                     "time_limit and memory_limit in a judge.yaml beside it",
                     root->file, limits->seconds, limits->memory_mib);
    }
    return true;
}

static bool unpack_archive(DmojPackage *dmoj, GError **error)
{
    const Node *name = node_get(dmoj->root, "archive");
    if (!name) {
        return true;
    }
    g_autofree char *path = dmoj_package_file(dmoj, name, error);
    dmoj->archive = path ? extract_archive_as_it_is(path, error) : NULL;
    return dmoj->archive != NULL;
}

/* A link to a standard stream lets a program use a file in its place. */
static bool read_links(Problem *problem, const Node *links, GError **error)
{
    if (links && links->kind != NODE_MAP) {
        return node_mismatch(links, "symlinks", "a map", error);
    }
    for (size_t index = 0; index < node_length(links); index++) {
        const Node *target = node_item(links, index);
        bool is_input = g_strcmp0(target->text, "/dev/stdin") == 0;
        bool is_output = g_strcmp0(target->text, "/dev/stdout") == 0;
        char **name = is_input ? &problem->input_file : &problem->output_file;
        if ((!is_input && !is_output) || *name || !named_files_is_valid(node_key(links, index))) {
            return node_error(target, error,
                              "the judge can honour only one link to /dev/stdin, and one to "
                              "/dev/stdout");
        }
        *name = g_strdup(node_key(links, index));
    }
    return true;
}

static bool read_files(Problem *problem, const Node *root, GError **error)
{
    const Node *files = NULL;
    if (!setting_flag(root, "binary_data", &problem->exact_bytes, error) ||
        !setting_map(root, "file_io", &files, error) ||
        !dmoj_package_check_keys(files, "input output", NULL, error)) {
        return false;
    }
    problem->must_use_files = files != NULL;
    return named_files_read(files, "input", &problem->input_file, error) &&
           named_files_read(files, "output", &problem->output_file, error) &&
           read_links(problem, node_get(root, "symlinks"), error);
}

/* Java's output is in Unicode anyway. */
static bool check_hints(const Node *root, GError **error)
{
    const Node *node = node_get(root, "hints");
    g_auto(GStrv) hints = setting_words_of(node);
    for (char **hint = hints; *hint; hint++) {
        if (strcmp(*hint, "unicode") != 0) {
            return node_error(node, error, "the judge cannot honour the hint %s%s", *hint,
                              strcmp(*hint, "nobigmath") == 0
                                  ? "; remove it, and put \"banned: [BigInteger, BigDecimal]\" in "
                                    "a judge.yaml"
                                  : "");
        }
    }
    return true;
}

bool dmoj_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *path = loading_path(loading, "init.yml");
    const Node *root = problem_load_document(problem, path, error);
    g_auto(DmojPackage) dmoj = {.loading = loading, .root = root};
    if (!root || !dmoj_package_check_keys(root, PROBLEM_KEYS, DMOJ_CASE_KEYS, error) ||
        !check_hints(root, error)) {
        return false;
    }
    if (!read_limits(loading, root, error) || !read_files(problem, root, error) ||
        !unpack_archive(&dmoj, error)) {
        return false;
    }
    if (!dmoj_programs_load(&dmoj, error) || !dmoj_cases_load(&dmoj, error)) {
        return false;
    }
    problem->data_folder = problem->data_folder ?: g_strdup(problem->folder);
    /* DMOJ has no place for these. */
    return validators_load_for_input(loading, error) && submissions_load(loading, error);
}
