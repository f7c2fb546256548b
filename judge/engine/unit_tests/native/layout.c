#include "engine/unit_tests/native/layout.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "engine/unit_tests/native/own_names.h"
#include "engine/unit_tests/native_harness.h"
#include "language/lexer/directive.h"
#include "language/project/c_includes.h"

/* The compiler would take a precompiled header in place of the text of its name. */
#define NEVER_TAKEN "(^|/)(judge_harness[^/]*|[^/]*\\.gch|a\\.out)(/|\\z)"

void native_layout_clear(NativeLayout *layout)
{
    g_clear_pointer(&layout->tests, g_ptr_array_unref);
    g_clear_pointer(&layout->code, g_ptr_array_unref);
    g_clear_pointer(&layout->framework, g_ptr_array_unref);
    g_clear_pointer(&layout->harness_sources, g_ptr_array_unref);
    g_clear_pointer(&layout->flags, g_ptr_array_unref);
    g_clear_pointer(&layout->link_flags, g_ptr_array_unref);
    g_clear_pointer(&layout->runner, g_free);
    g_clear_pointer(&layout->installed, g_free);
}

void native_layout_add(GPtrArray *list, const char *words)
{
    g_auto(GStrv) split = g_strsplit(words, " ", -1);
    for (char **word = split; *word; word++) {
        g_ptr_array_add(list, g_strdup(*word));
    }
}

const BundleFile *native_layout_find(const Bundle *files, const char *regex)
{
    for (size_t index = 0; index < files->len; index++) {
        if (pattern_matches(regex, 0, bundle_file(files, index)->name)) {
            return bundle_file(files, index);
        }
    }
    return NULL;
}

char *native_layout_text(const BundleFile *file)
{
    return g_strndup(g_bytes_get_data(file->content, NULL) ?: "", g_bytes_get_size(file->content));
}

const BundleFile *native_layout_search(const Bundle *files, const char *regex)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (tokens_syntax_of(file->name) != SYNTAX_C) {
            continue;
        }
        g_autofree char *text = native_layout_text(file);
        if (pattern_matches(regex, PATTERN_MULTILINE, text)) {
            return file;
        }
    }
    return NULL;
}

bool native_layout_use_installed(NativeLayout *layout, const char *header, const char *package,
                                 GError **error)
{
    static const char *const FOLDERS[] = {"/usr/local/include", "/usr/include"};
    for (size_t index = 0; index < G_N_ELEMENTS(FOLDERS); index++) {
        g_autofree char *path = g_build_filename(FOLDERS[index], header, NULL);
        if (file_is_regular(path)) {
            g_free(layout->installed);
            layout->installed = g_steal_pointer(&path);
            return true;
        }
    }
    return error_input(error,
                       "the unit tests need <%s>, which is not installed; run: sudo apt-get "
                       "install %s",
                       header, package);
}

/* A source is cleaned of what editors add. */
static void put_clean(Bundle *files, const BundleFile *file)
{
    bool is_source = tokens_syntax_of(file->name) == SYNTAX_C;
    g_autoptr(GBytes) content =
        is_source ? saved_text_clean_source(file->content) : g_bytes_ref(file->content);
    bundle_put(files, file->name, content);
}

/* The framework's own go to `copy`, and the rest to `others`. Either may be NULL. */
static void sort_files(const Bundle *files, const NativeFramework *framework, Bundle *copy,
                       Bundle *others)
{
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        Bundle *into = pattern_matches(framework->files, 0, file->name) ? copy : others;
        if (into && !pattern_matches(NEVER_TAKEN, 0, file->name)) {
            put_clean(into, file);
        }
    }
}

static const BundleFile *find_by_base_name(const Bundle *files, const char *name)
{
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *escaped = g_regex_escape_string(base, -1);
    g_autofree char *regex = g_strconcat("(^|/)", escaped, "\\z", NULL);
    return native_layout_find(files, regex);
}

/* An author need not hand in a header of the starter's that they had no reason to change. */
static void add_starter_headers(NativeLayout *layout, const NativeFramework *framework)
{
    const UnitSuite *suite = &layout->build->problem->suite;
    g_autoptr(Bundle) headers = bundle_new();
    sort_files(suite->starter_headers, framework, NULL, headers);
    for (size_t index = 0; index < headers->len; index++) {
        const BundleFile *file = bundle_file(headers, index);
        if (!find_by_base_name(layout->code, file->name) &&
            !find_by_base_name(suite->files, file->name)) {
            bundle_put(layout->code, file->name, file->content);
        }
    }
}

/* An author's own tests may reach the framework through a header of the suite's. */
static void drop_own_tests(NativeLayout *layout, const NativeFramework *framework)
{
    const Bundle *suite = layout->build->problem->suite.files;
    for (size_t index = 0; index < suite->len; index++) {
        const BundleFile *header = bundle_file(suite, index);
        g_autofree char *text =
            c_includes_is_header(header->name) ? native_layout_text(header) : NULL;
        if (!text || !pattern_matches(framework->sign, PATTERN_MULTILINE, text)) {
            continue;
        }
        g_autofree char *base = g_path_get_basename(header->name);
        g_autofree char *regex =
            g_strconcat("^\\s*#\\s*include\\s*[<\"](.*/)?\\Q", base, "\\E[>\"]", NULL);
        const BundleFile *own_test = NULL;
        while ((own_test = native_layout_search(layout->code, regex))) {
            g_autofree char *name = g_strdup(own_test->name);
            bundle_remove(layout->code, name);
        }
    }
}

/* A file at `path` that includes `target`. */
static void put_forwarder(Bundle *files, const char *path, const char *target)
{
    g_autoptr(GString) text = g_string_new("#include \"");
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_string_append(text, "../");
    }
    g_string_append_printf(text, "%s\"\n", target);
    if (!strpbrk(target, "\"\n")) {
        bundle_put_text(files, path, text->str);
    }
}

/* So that #include <list.h> finds the author's header, but <string.h> never does. */
static void forward_from_last_resort(const Bundle *code, Bundle *forwarders)
{
    for (size_t index = 0; index < code->len; index++) {
        const char *name = bundle_file(code, index)->name;
        for (const char *rest = name; c_includes_is_header(name) && *rest;) {
            g_autofree char *path = g_strconcat(NATIVE_LAST_RESORT, rest, NULL);
            put_forwarder(forwarders, path, name);
            rest += strcspn(rest, "/");
            rest += *rest == '/';
        }
    }
}

/* A test may include "../src/list.h", though the author has handed in list.h without its folder. */
static void forward_from_folders(const NativeLayout *layout, const BundleFile *test,
                                 Bundle *forwarders)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(test->content, SYNTAX_C);
    g_autofree char *folder = g_path_get_dirname(test->name);
    for (size_t index = 0; index < tokens->count; index++) {
        g_autofree char *written = directive_quoted_include(tokens, index);
        const BundleFile *own =
            written && strchr(written, '/') ? find_by_base_name(layout->code, written) : NULL;
        if (!own || find_by_base_name(layout->tests, written)) {
            continue;
        }
        g_autofree char *joined = g_build_filename(folder, written, NULL);
        g_autofree char *path = g_canonicalize_filename(joined, "/");
        if (!bundle_find(layout->code, path + 1) && !bundle_find(layout->code, written)) {
            put_forwarder(forwarders, path + 1, own->name);
        }
    }
}

static void add_forwarders(NativeLayout *layout)
{
    g_autoptr(Bundle) forwarders = bundle_new();
    forward_from_last_resort(layout->code, forwarders);
    for (size_t index = 0; index < layout->tests->len; index++) {
        const BundleFile *test = bundle_file(layout->tests, index);
        if (tokens_syntax_of(test->name) == SYNTAX_C) {
            forward_from_folders(layout, test, forwarders);
        }
    }
    bundle_put_all(layout->code, forwarders);
}

bool native_layout_make(const NativeFramework *framework, const SuiteBuild *build,
                        NativeLayout *layout, GError **error)
{
    *layout = (NativeLayout){
        .build = build,
        .tests = bundle_new(),
        .code = bundle_new(),
        .framework = native_harness_files(framework->id),
        .harness_sources = g_ptr_array_new_with_free_func(g_free),
        .flags = g_ptr_array_new_with_free_func(g_free),
        .link_flags = g_ptr_array_new_with_free_func(g_free),
    };
    g_autoptr(Bundle) given = bundle_new();
    sort_files(build->given_files, framework, layout->framework, given);
    sort_files(build->problem->suite.files, framework, layout->framework, NULL);
    sort_files(build->test_files, framework, NULL, layout->tests);
    sort_files(build->own_files, framework, NULL, layout->code);
    drop_own_tests(layout, framework);
    own_names_separate(layout->code, framework->reserved, given);
    bundle_put_all(layout->code, given);
    add_starter_headers(layout, framework);
    own_names_wrap_included(layout->code, layout->tests);
    add_forwarders(layout);
    return framework->prepare(layout, error);
}
