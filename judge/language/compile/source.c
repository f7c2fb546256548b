#include "language/compile/source.h"

#include "base/file.h"
#include "base/notebook.h"
#include "base/saved_text.h"
#include "box/work_area.h"
#include "language/compile/es_modules.h"
#include "language/compile/go.h"
#include "language/compile/java.h"
#include "language/detect.h"
#include "language/project/c_includes.h"
#include "language/project/entry_point.h"
#include "language/project/project.h"

enum { MAX_SOURCE_BYTES = 4 * 1024 * 1024, MAX_TYPE_NAME_BYTES = 200 };

void source_free(Source *source)
{
    g_ptr_array_unref(source->files);
    g_strfreev(source->sources);
    g_strfreev(source->spare_sources);
    g_free(source->entry);
    g_free(source->given_name);
    g_free(source->fixed_name);
    g_free(source);
}

/* Where the compiler insists on UTF-8, a stray byte in a comment must not stop it. */
static GBytes *read_source(const Language *language, const BundleFile *file, GError **error)
{
    if (g_bytes_get_size(file->content) > MAX_SOURCE_BYTES) {
        error_input(error, "%s is larger than the limit of %d MiB for a source", file->name,
                    MAX_SOURCE_BYTES >> 20);
        return NULL;
    }
    g_autoptr(GBytes) plain = saved_text_clean_source(file->content);
    size_t size = 0;
    const char *text = g_bytes_get_data(plain, &size);
    bool is_binary = size > 0 && memchr(text, '\0', size);
    bool is_pdf = size >= strlen("%PDF-") && memcmp(text, "%PDF-", strlen("%PDF-")) == 0;
    if (is_binary || is_pdf) {
        error_source(error,
                     "%s is not source code, but a document, a compiled program or UTF-16 text "
                     "without a byte-order mark",
                     file->name);
        return NULL;
    }
    if (!language->utf8 || detect_declared_encoding(language, plain)) {
        return g_steal_pointer(&plain);
    }
    char *valid = g_utf8_make_valid(text, (gssize)size);
    return g_bytes_new_take(valid, strlen(valid));
}

/* javac insists that a file is named after its public type. */
static char *java_name(const char *name, GBytes *content, bool alone)
{
    g_autofree char *stem = java_public_type(content);
    if (!stem || strlen(stem) >= MAX_TYPE_NAME_BYTES) {
        g_free(stem);
        stem = alone ? g_strdup("Main") : file_stem(name);
    }
    const char *slash = strrchr(name, '/');
    if (alone || !slash) {
        return g_strconcat(stem, ".java", NULL);
    }
    return g_strdup_printf("%.*s/%s.java", (int)(slash - name), name, stem);
}

/* A fixed name keeps random.py from hiding a library, and a_test.go from being skipped. */
static char *name_for(const Language *language, const char *name, GBytes *content, bool alone)
{
    if (language->layout == LAYOUT_JAVA) {
        return java_name(name, content, alone);
    }
    if (!alone) {
        return g_strdup(name);
    }
    g_autofree char *own = g_ascii_strdown(file_extension(name), -1);
    bool listed = g_strv_contains((const char *const *)language->extensions, own);
    const char *extension = listed ? own : language->extensions[0];
    if (detect_in_code(language->other_extension_sign, content, detect_syntax(language))) {
        extension = language->other_extension;
    }
    return g_strconcat("submission.", extension, NULL);
}

/* A program while its files are being laid out. */
typedef struct {
    Source *source;
    const Language *language;
    const BundleFile *entry; /* under the name that it came with; NULL if none has a main */
    const char *folder;      /* for the sources; may be NULL */
} SourceDraft;

static bool add_source(const SourceDraft *draft, const BundleFile *file, bool alone, GError **error)
{
    Source *source = draft->source;
    g_autoptr(GBytes) content = read_source(draft->language, file, error);
    if (!content) {
        return false;
    }
    if (alone && saved_text_is_blank(content)) {
        return error_source(error, "%s is empty", file->name);
    }
    g_autofree char *inner = name_for(draft->language, file->name, content, alone);
    const char *folder = draft->folder && !alone ? draft->folder : "";
    g_autofree char *name = g_strconcat(folder, inner, NULL);
    if (bundle_find(source->files, name)) {
        return error_input(error,
                           "two files, one of them %s, hold the public class of %s; remove one",
                           file->name, name);
    }
    bundle_put(source->files, name, content);
    if (file == draft->entry) {
        source->entry = g_strdup(name);
    }
    if (alone) {
        source->given_name = g_strdup(file->name);
        source->fixed_name = g_steal_pointer(&name);
    }
    return true;
}

/* A file that is no source keeps its bytes, unless it is a header. An old build is dropped. */
static void add_other(const SourceDraft *draft, const BundleFile *file)
{
    const Language *language = draft->language;
    if (work_area_name_matches(language->keep, file->name)) {
        return;
    }
    bool is_header = language_is_c_or_cpp(language) && c_includes_is_header(file->name);
    g_autoptr(GBytes) content =
        is_header ? saved_text_clean_source(file->content) : g_bytes_ref(file->content);
    bundle_put(draft->source->files, file->name, content);
}

static bool mentions_entry(char *const *command)
{
    for (char *const *word = command; word && *word; word++) {
        if (strstr(*word, "{entry}")) {
            return true;
        }
    }
    return false;
}

/* A source that another file includes would otherwise be defined twice. */
static void list_arguments(Source *source, const Language *language)
{
    bool is_alone = source->files->len == 1;
    g_autoptr(GHashTable) included = is_alone ? NULL : c_includes_list(source->files);
    g_autoptr(GHashTable) certain = is_alone ? NULL : c_includes_list_certain(source->files);
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_autoptr(GStrvBuilder) spare = g_strv_builder_new();
    for (size_t index = 0; index < source->files->len; index++) {
        const BundleFile *file = bundle_file(source->files, index);
        const char *name = file->name;
        if (!language_claims(language, name)) {
            continue;
        }
        if (language->layout == LAYOUT_GO &&
            !go_is_in_main_package(language, file, source->entry)) {
            continue;
        }
        /* A leading - would make it an option, and a leading @ a file of options. */
        g_autofree char *argument = g_strconcat(strchr("-@", name[0]) ? "./" : "", name, NULL);
        if (is_alone || !c_includes_has(included, name) || g_strcmp0(name, source->entry) == 0) {
            g_strv_builder_add(arguments, argument);
        } else if (!c_includes_has(certain, name)) {
            g_strv_builder_add(spare, argument);
        }
    }
    source->sources = g_strv_builder_end(arguments);
    source->spare_sources = g_strv_builder_end(spare);
}

static bool needs_entry(const Language *language)
{
    if (language->layout != LAYOUT_PLAIN) {
        return language->layout == LAYOUT_GO;
    }
    return mentions_entry(language->compile) || mentions_entry(language->run);
}

static bool choose_entry(SourceDraft *draft, const Bundle *files, const Bundle *included,
                         const char *named, GError **error)
{
    const Language *language = draft->language;
    if (named) {
        draft->entry = entry_point_find(named, language, included);
        if (!draft->entry) {
            draft->entry = entry_point_find(named, language, files);
        }
        if (!draft->entry) {
            return error_input(error,
                               "the entrypoint \"%s\" names no %s source of the submission or of "
                               "the problem's include/",
                               named, language->name);
        }
        draft->entry = bundle_find(files, draft->entry->name);
        return true;
    }
    if (files->len == 1) {
        draft->entry = bundle_file(files, 0);
        return true;
    }
    if (!project_choose_entry(language, files, included, &draft->entry, error)) {
        return false;
    }
    if (!draft->entry && needs_entry(language)) {
        return error_source(error, "none of the %s sources has a main function", language->name);
    }
    return true;
}

/* Renames the entry after its type with a main, which is then preferred among the classes. */
static bool choose_java_class(const SourceDraft *draft, const char *named, GError **error)
{
    Source *source = draft->source;
    g_auto(GStrv) types = java_main_types(draft->entry->content);
    g_autofree char *own = file_stem(source->entry);
    g_autofree char *given = file_stem(draft->entry->name);
    g_autofree char *wanted = named ? entry_point_java_class(named, draft->entry) : NULL;
    const char *only = g_strv_length(types) == 1 ? types[0] : NULL;
    const char *const preferred[] = {wanted, only, own, "Main", given, "Solution"};
    for (size_t index = 0; index < G_N_ELEMENTS(preferred); index++) {
        const char *type = preferred[index];
        if (type && g_strv_contains((const char *const *)types, type)) {
            g_free(source->entry);
            source->entry = g_strconcat(type, ".java", NULL);
            return true;
        }
    }
    if (types[0]) {
        return error_input(error, "both %s and %s have a main method; name the one to run Main",
                           types[0], types[1]);
    }
    if (named) {
        return error_source(error, "%s has no main method", draft->entry->name);
    }
    return true;
}

static bool check_names(const Source *source, GError **error)
{
    g_autofree char *clash = bundle_find_clash(source->files);
    if (clash) {
        return error_source(error, "the folder %s has the name that a source needs; rename it",
                            clash);
    }
    return true;
}

static bool add_files(const SourceDraft *draft, const Bundle *files, size_t sources, GError **error)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        bool alone = files->len == 1 || (sources == 1 && !strchr(file->name, '/'));
        if (files->len > 1 && !language_claims(draft->language, file->name)) {
            add_other(draft, file);
        } else if (!add_source(draft, file, alone, error)) {
            return false;
        }
    }
    return true;
}

static void rename_entry(Source *source, const char *extension)
{
    g_autofree char *name = g_strconcat(source->entry, ".", extension, NULL);
    bundle_put(source->files, name, bundle_find(source->files, source->entry)->content);
    bundle_remove(source->files, source->entry);
    g_free(source->given_name);
    g_free(source->fixed_name);
    source->given_name = source->entry;
    source->fixed_name = g_strdup(name);
    source->entry = g_steal_pointer(&name);
}

/* A lone source has already been given the extension that says what it is. */
static void mark_es_modules(Source *source, const Language *language)
{
    if (!language->other_extension_sign || !source->entry || source->fixed_name) {
        return;
    }
    if (!es_modules_any_commonjs(language, source->files)) {
        es_modules_declare(language, source->files);
        return;
    }
    /* A package.json would break the others. No file imports the entry, so it can be renamed. */
    const BundleFile *entry = bundle_find(source->files, source->entry);
    if (entry && es_modules_is_module(language, entry)) {
        rename_entry(source, language->other_extension);
    }
}

static Source *lay_out(const Language *language, const Bundle *files, const Bundle *included,
                       const char *entry, GError **error)
{
    g_autoptr(Source) source = g_new0(Source, 1);
    source->files = bundle_new();
    g_autofree char *folder = language->layout == LAYOUT_GO ? go_module_folder(files) : NULL;
    SourceDraft draft = {source, language, .folder = folder};
    size_t sources = detect_count_sources(language, files);
    if (sources == 0 && files->len != 1) {
        error_source(error, "there is no %s source among the files", language->name);
        return NULL;
    }
    if (!choose_entry(&draft, files, included, entry, error)) {
        return NULL;
    }
    if (!add_files(&draft, files, sources, error) || !check_names(source, error)) {
        return NULL;
    }
    if (language->layout == LAYOUT_JAVA && draft.entry &&
        !choose_java_class(&draft, entry, error)) {
        return NULL;
    }
    mark_es_modules(source, language);
    list_arguments(source, language);
    return g_steal_pointer(&source);
}

Source *source_lay_out(const Language *language, const Bundle *files, GError **error)
{
    return lay_out(language, files, NULL, NULL, error);
}

static const char *find_driver(const Language *language, const Bundle *included)
{
    for (size_t index = 0; index < included->len; index++) {
        const char *name = bundle_file(included, index)->name;
        g_autofree char *stem = file_stem(name);
        bool is_named = g_ascii_strcasecmp(stem, "main") == 0 || strcmp(stem, "__main__") == 0;
        if (!is_named || !language_claims(language, name)) {
            continue;
        }
        if (language->layout != LAYOUT_JAVA) {
            return name;
        }
        g_auto(GStrv) types = java_main_types(bundle_file(included, index)->content);
        if (types[0]) {
            return name;
        }
    }
    return NULL;
}

Source *source_lay_out_with(const Language *language, const Bundle *files, const Bundle *included,
                            const char *entry, GError **error)
{
    if (detect_syntax(language) == SYNTAX_PYTHON && !notebook_check_all(files, error)) {
        return NULL;
    }
    if (!included) {
        return lay_out(language, files, NULL, entry, error);
    }
    g_autoptr(Bundle) all = bundle_new();
    const BundleFile *first = files->len == 1 ? bundle_file(files, 0) : NULL;
    g_autoptr(GHashTable) wanted = c_includes_list(included);
    /* A lone file is a source whatever its name, so it gets one that says so among the others. */
    if (first && !language_claims(language, first->name) && !c_includes_has(wanted, first->name)) {
        g_autofree char *name = name_for(language, first->name, first->content, true);
        bundle_put(all, name, first->content);
    } else {
        bundle_put_all(all, files);
    }
    bundle_put_all(all, included);
    const char *driver = find_driver(language, included);
    bool entry_is_included = entry && entry_point_find(entry, language, included);
    if (driver && !entry_is_included) {
        entry = driver;
    }
    return lay_out(language, all, included, entry, error);
}
