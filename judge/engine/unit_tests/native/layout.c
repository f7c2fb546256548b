#include "engine/unit_tests/native/layout.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "engine/unit_tests/native/own_names.h"
#include "engine/unit_tests/native_harness.h"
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

static bool has_base_name(const Bundle *files, const char *name)
{
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *escaped = g_regex_escape_string(base, -1);
    g_autofree char *regex = g_strconcat("(^|/)", escaped, "\\z", NULL);
    return native_layout_find(files, regex) != NULL;
}

/* An author need not hand in a header of the starter's that they had no reason to change. */
static void add_starter_headers(NativeLayout *layout, const NativeFramework *framework)
{
    const UnitSuite *suite = &layout->build->problem->suite;
    g_autoptr(Bundle) headers = bundle_new();
    sort_files(suite->starter_headers, framework, NULL, headers);
    for (size_t index = 0; index < headers->len; index++) {
        const BundleFile *file = bundle_file(headers, index);
        if (!has_base_name(layout->code, file->name) && !has_base_name(suite->files, file->name)) {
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

/* So that #include <list.h> finds the author's header, but <string.h> never does. */
static void add_forwarding_headers(Bundle *code)
{
    g_autoptr(Bundle) forwarders = bundle_new();
    for (size_t index = 0; index < code->len; index++) {
        const char *name = bundle_file(code, index)->name;
        if (!c_includes_is_header(name) || strpbrk(name, "\"\n")) {
            continue;
        }
        g_autofree char *text = g_strdup_printf("#include \"%s\"\n", name);
        for (const char *rest = name; *rest;) {
            g_autofree char *path = g_strconcat(NATIVE_LAST_RESORT, rest, NULL);
            g_autoptr(GString) relative = g_string_new(text);
            for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
                g_string_insert(relative, strlen("#include \""), "../");
            }
            bundle_put_text(forwarders, path, relative->str);
            rest += strcspn(rest, "/");
            rest += *rest == '/';
        }
    }
    bundle_put_all(code, forwarders);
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
    own_names_hide_included_mains(layout->code, layout->tests);
    add_forwarding_headers(layout->code);
    return framework->prepare(layout, error);
}
