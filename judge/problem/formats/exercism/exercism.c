#include "problem/formats/exercism/exercism.h"

#include "base/file.h"
#include "base/json.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "language/lexer/tokens.h"

/* The lists of `files` in its config.json, each read as the files that it names. */
typedef struct {
    Bundle *stubs;
    Bundle *tests;
    Bundle *given; /* which a learner reads and does not change */
    Bundle *example;
} ExerciseFiles;

static bool read_list(const Conversion *conversion, const Node *lists, const char *key,
                      Bundle *files, GError **error)
{
    const Node *list = node_get(lists, key);
    if (list && list->kind != NODE_LIST) {
        return node_mismatch(list, key, "a list of files", error);
    }
    for (size_t index = 0; index < node_length(list); index++) {
        const Node *path = node_item(list, index);
        g_autoptr(GBytes) content = conversion_read_file(conversion, path, error);
        if (!content) {
            return false;
        }
        g_autofree char *name = g_canonicalize_filename(path->text, "/");
        bundle_put(files, name + 1, content);
    }
    return true;
}

/* JSON is YAML, but for the pair of escapes that stands for an emoji, as in a blurb. */
static Node *parse_config(const char *path, GError **error)
{
    g_autoptr(GBytes) content = file_read(path, NODE_MAX_BYTES, error);
    g_autoptr(GBytes) clean = content ? saved_text_clean_utf8(path, content, error) : NULL;
    if (!clean) {
        return NULL;
    }
    g_autofree char *text = g_strndup(g_bytes_get_data(clean, NULL) ?: "", g_bytes_get_size(clean));
    g_autoptr(Pattern) surrogate = pattern_compile("\\\\u(?i:d[89a-f][0-9a-f]{2})", 0, NULL);
    char *plain = pattern_replace(surrogate, text, "\\ufffd");
    g_autoptr(GBytes) yaml = g_bytes_new_take(plain, strlen(plain));
    return node_parse_map(path, yaml, error);
}

static bool read_config(const Conversion *conversion, const ExerciseFiles *files, GError **error)
{
    g_autofree char *path = g_build_filename(conversion->folder, EXERCISM_CONFIG, NULL);
    g_autoptr(Node) config = parse_config(path, error);
    const Node *lists = node_get(config, "files");
    if (!config || !read_list(conversion, lists, "solution", files->stubs, error) ||
        !read_list(conversion, lists, "test", files->tests, error) ||
        !read_list(conversion, lists, "editor", files->given, error) ||
        !read_list(conversion, lists, "example", files->example, error) ||
        !read_list(conversion, lists, "exemplar", files->example, error)) {
        return false;
    }
    if (files->stubs->len == 0 || files->tests->len == 0) {
        return error_input(error, "%s: files must list a solution and a test", path);
    }
    return true;
}

static const char *find_by_extension(const Bundle *files, const char *name)
{
    for (size_t index = 0; index < files->len; index++) {
        const char *other = bundle_file(files, index)->name;
        if (strcmp(file_extension(other), file_extension(name)) == 0) {
            return other;
        }
    }
    return NULL;
}

/* An example.c takes the place of the stub in C. A file of any other name lies beside the stubs. */
static char *name_in_solution(const ExerciseFiles *files, const char *name)
{
    g_autofree char *stem = file_stem(name);
    if (strcmp(stem, "example") == 0 || strcmp(stem, "exemplar") == 0) {
        const char *replaced =
            find_by_extension(files->stubs, name) ?: find_by_extension(files->given, name);
        if (replaced) {
            return g_strdup(replaced);
        }
    }
    g_autofree char *folder = g_path_get_dirname(bundle_file(files->stubs, 0)->name);
    g_autofree char *base = g_path_get_basename(name);
    return g_build_filename(folder, base, NULL);
}

/* A stub that the example does not replace, such as a header, is a part of it. */
static void add_solver(Conversion *conversion, const ExerciseFiles *files)
{
    conversion_put_all(conversion, "solution", files->stubs);
    for (size_t index = 0; index < files->example->len; index++) {
        const BundleFile *file = bundle_file(files->example, index);
        g_autofree char *name = name_in_solution(files, file->name);
        conversion_put(conversion, "solution", name, file->content);
    }
    json_object_set_new(conversion->settings, "solver", json_string("solution"));
}

/* Students get the suite and can import it, so it must hold no solution. */
static bool is_teachers_addition(const Conversion *conversion, const char *name)
{
    return pattern_matches("^(include|solution|starter|submissions)/", 0, name) ||
           conversion_is_named_by(conversion, "solver", name) ||
           conversion_is_named_by(conversion, "libraries", name);
}

/* The tests' helpers and a copy of the framework are in no list. */
static json_t *list_suite(const Conversion *conversion, const ExerciseFiles *files)
{
    json_t *names = json_array();
    for (size_t index = 0; index < conversion->files->len; index++) {
        const char *name = bundle_file(conversion->files, index)->name;
        bool is_helper = tokens_syntax_of(name) != SYNTAX_UNKNOWN &&
                         !bundle_find(files->stubs, name) && !bundle_find(files->given, name) &&
                         !is_teachers_addition(conversion, name);
        if (is_helper || bundle_find(files->tests, name)) {
            json_array_append_new(names, json_from_text(name));
        }
    }
    return names;
}

static void add_statement(Conversion *conversion)
{
    static const char *const PARTS[] = {"introduction.md", "introduction.append.md",
                                        "instructions.md", "instructions.append.md"};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(PARTS); index++) {
        g_autofree char *path = g_build_filename(conversion->folder, ".docs", PARTS[index], NULL);
        g_autoptr(GBytes) part = file_read(path, NODE_MAX_BYTES, NULL);
        g_autoptr(GBytes) clean = part ? saved_text_clean(part) : NULL;
        if (clean && !saved_text_is_blank(clean)) {
            g_string_append_len(text, g_bytes_get_data(clean, NULL),
                                (gssize)g_bytes_get_size(clean));
            g_string_append_c(text, '\n');
        }
    }
    if (text->len > 0) {
        bundle_put_text(conversion->files, "statement.md", text->str);
    }
}

bool exercism_convert(Conversion *conversion, GError **error)
{
    g_autoptr(Bundle) stubs = bundle_new();
    g_autoptr(Bundle) tests = bundle_new();
    g_autoptr(Bundle) given = bundle_new();
    g_autoptr(Bundle) example = bundle_new();
    ExerciseFiles files = {stubs, tests, given, example};
    if (!read_config(conversion, &files, error)) {
        return false;
    }
    /* exercism gives learners every test, and its test runners allow 20 seconds for them all. */
    json_object_update_new(conversion->settings,
                           json_pack("{so sb ss si si}", "unit_tests",
                                     list_suite(conversion, &files), "run_disabled", true, "reveal",
                                     "all", "time_limit", 10, "memory_limit", 1024));
    conversion_put_all(conversion, "starter", stubs);
    conversion_put_all(conversion, "include/default", given);
    if (example->len > 0 && !node_get(conversion->own_settings, "solver")) {
        add_solver(conversion, &files);
    }
    add_statement(conversion);
    return true;
}
