#include "language/compile/source.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "box/work_area.h"
#include "language/compile/java.h"
#include "language/compile/node_modules.h"
#include "language/detect.h"
#include "language/project/entry_point.h"
#include "language/project/inclusion.h"
#include "language/project/project.h"

enum { MAX_SOURCE_BYTES = 4 * 1024 * 1024, MAX_TYPE_NAME_BYTES = 200 };

/* No part of the path can be "..", or too long for a file's name. */
#define GO_MODULE "^module[ \\t]+\"?\\K\\w[\\w.-]{0,99}(/\\w[\\w.-]{0,99}){0,7}"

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
    if (size > 0 && (memchr(text, '\0', size) || (size > 4 && memcmp(text, "%PDF-", 5) == 0))) {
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

static char *java_name(const char *name, GBytes *content, bool alone)
{
    g_autofree char *type = java_public_type(content);
    g_autofree char *stem = alone ? g_strdup("Main") : file_stem(name);
    const char *slash = alone ? NULL : strrchr(name, '/');
    return g_strdup_printf("%.*s%s.java", slash ? (int)(slash + 1 - name) : 0, name,
                           type && strlen(type) < MAX_TYPE_NAME_BYTES ? type : stem);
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
} Laying;

static bool add_source(const Laying *laying, const BundleFile *file, bool alone, GError **error)
{
    Source *source = laying->source;
    g_autoptr(GBytes) content = read_source(laying->language, file, error);
    if (!content) {
        return false;
    }
    if (alone && saved_text_is_blank(content)) {
        return error_source(error, "%s is empty", file->name);
    }
    g_autofree char *inner = name_for(laying->language, file->name, content, alone);
    g_autofree char *name =
        g_strconcat(laying->folder && !alone ? laying->folder : "", inner, NULL);
    if (bundle_find(source->files, name)) {
        return error_input(error,
                           "two files, one of them %s, hold the public class of %s; remove one",
                           file->name, name);
    }
    bundle_put(source->files, name, content);
    if (file == laying->entry) {
        source->entry = g_strdup(name);
    }
    if (alone) {
        source->given_name = g_strdup(file->name);
        source->fixed_name = g_steal_pointer(&name);
    }
    return true;
}

/* Data must keep its bytes. */
static void add_other(const Laying *laying, const BundleFile *file)
{
    const Language *language = laying->language;
    if (work_area_name_matches(language->keep, file->name)) {
        return;
    }
    bool is_header = language_is_c_or_cpp(language) && inclusion_is_header(file->name);
    g_autoptr(GBytes) content =
        is_header ? saved_text_clean_source(file->content) : g_bytes_ref(file->content);
    bundle_put(laying->source->files, file->name, content);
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

/* Where Go looks for the module's own packages, given the work area as its GOPATH; or NULL. */
static char *go_module_folder(const Bundle *files)
{
    const BundleFile *manifest = bundle_find(files, "go.mod");
    if (!manifest || saved_text_is_blank(manifest->content)) {
        return NULL;
    }
    g_autoptr(GBytes) content = saved_text_clean(manifest->content);
    g_autoptr(Pattern) pattern = pattern_compile(GO_MODULE, PATTERN_MULTILINE, NULL);
    g_autoptr(PatternMatch) match =
        pattern_find(pattern, g_bytes_get_data(content, NULL), (gssize)g_bytes_get_size(content));
    if (!match) {
        return NULL;
    }
    g_autofree char *module = pattern_match_group(match, 0);
    return g_strconcat("src/", module, "/", NULL);
}

/* Go is given the files of the main package, and finds the others by their imports. */
static bool is_go_argument(const Language *language, const BundleFile *file, const char *entry)
{
    g_autofree char *folder = g_path_get_dirname(file->name);
    g_autofree char *main_folder = g_path_get_dirname(entry);
    if (strcmp(folder, main_folder) != 0 || g_str_has_suffix(file->name, "_test.go")) {
        return false;
    }
    return strcmp(file->name, entry) == 0 ||
           !detect_in_code(language->entry_sign, file->content, SYNTAX_GO);
}

/* A source that another file includes would otherwise be defined twice. */
static void list_arguments(Source *source, const Language *language)
{
    bool is_alone = source->files->len == 1;
    g_autoptr(GHashTable) included = is_alone ? NULL : inclusion_list(source->files);
    g_autoptr(GHashTable) certain = is_alone ? NULL : inclusion_list_certain(source->files);
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_autoptr(GStrvBuilder) spare = g_strv_builder_new();
    for (size_t index = 0; index < source->files->len; index++) {
        const BundleFile *file = bundle_file(source->files, index);
        const char *name = file->name;
        if (!language_claims(language, name) ||
            (language->layout == LAYOUT_GO && !is_go_argument(language, file, source->entry))) {
            continue;
        }
        /* A leading - would make it an option, and a leading @ a file of options. */
        g_autofree char *argument = g_strconcat(strchr("-@", name[0]) ? "./" : "", name, NULL);
        if (is_alone || !inclusion_has(included, name) || g_strcmp0(name, source->entry) == 0) {
            g_strv_builder_add(arguments, argument);
        } else if (!inclusion_has(certain, name)) {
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

static bool choose_entry(Laying *laying, const Bundle *files, const Bundle *included,
                         const char *named, GError **error)
{
    const Language *language = laying->language;
    if (named) {
        laying->entry = entry_find(named, language, included) ?: entry_find(named, language, files);
        if (!laying->entry) {
            return error_input(error,
                               "the entrypoint \"%s\" names no %s source of the submission or of "
                               "the problem's include/",
                               named, language->name);
        }
        laying->entry = bundle_find(files, laying->entry->name);
        return true;
    }
    if (files->len == 1) {
        laying->entry = bundle_file(files, 0);
        return true;
    }
    if (!project_choose_entry(language, files, included, &laying->entry, error)) {
        return false;
    }
    return laying->entry || !needs_entry(language) ||
           error_source(error, "none of the %s sources has a main function", language->name);
}

/* The compiled classes are searched for one that has the name of the entry. */
static bool choose_java_class(const Laying *laying, const char *named, GError **error)
{
    Source *source = laying->source;
    g_auto(GStrv) types = java_main_types(laying->entry->content);
    g_autofree char *own = file_stem(source->entry);
    g_autofree char *given = file_stem(laying->entry->name);
    g_autofree char *wanted = named ? entry_java_class(named, laying->entry) : NULL;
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
    return !named || error_source(error, "%s has no main method", laying->entry->name);
}

static bool check_names(const Source *source, GError **error)
{
    g_autofree char *clash = gather_find_clash(source->files);
    return !clash ||
           error_source(error, "the folder %s has the name that a source needs; rename it", clash);
}

static bool add_files(const Laying *laying, const Bundle *files, size_t sources, GError **error)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        bool alone = files->len == 1 || (sources == 1 && !strchr(file->name, '/'));
        if (files->len > 1 && !language_claims(laying->language, file->name)) {
            add_other(laying, file);
        } else if (!add_source(laying, file, alone, error)) {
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
    if (!node_modules_any_commonjs(language, source->files)) {
        node_modules_declare(language, source->files);
        return;
    }
    /* A package.json would break the others. No file imports the entry, so it can be renamed. */
    const BundleFile *entry = bundle_find(source->files, source->entry);
    if (entry && node_modules_is_es_module(language, entry)) {
        rename_entry(source, language->other_extension);
    }
}

static Source *lay_out(const Language *language, const Bundle *files, const Bundle *included,
                       const char *entry, GError **error)
{
    g_autoptr(Source) source = g_new0(Source, 1);
    source->files = bundle_new();
    g_autofree char *folder = language->layout == LAYOUT_GO ? go_module_folder(files) : NULL;
    Laying laying = {source, language, .folder = folder};
    size_t sources = detect_count_sources(language, files);
    if (sources == 0 && files->len != 1) {
        error_source(error, "there is no %s source among the files", language->name);
        return NULL;
    }
    if (!choose_entry(&laying, files, included, entry, error) ||
        !add_files(&laying, files, sources, error) || !check_names(source, error)) {
        return NULL;
    }
    if (language->layout == LAYOUT_JAVA && laying.entry &&
        !choose_java_class(&laying, entry, error)) {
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
        g_auto(GStrv) types = java_main_types(bundle_file(included, index)->content);
        if (language->layout != LAYOUT_JAVA || types[0]) {
            return name;
        }
    }
    return NULL;
}

Source *source_lay_out_with(const Language *language, const Bundle *files, const Bundle *included,
                            const char *entry, GError **error)
{
    if (!included) {
        return lay_out(language, files, NULL, entry, error);
    }
    g_autoptr(Bundle) all = bundle_new();
    const BundleFile *first = files->len == 1 ? bundle_file(files, 0) : NULL;
    g_autoptr(GHashTable) wanted = inclusion_list(included);
    if (first && !language_claims(language, first->name) && !inclusion_has(wanted, first->name)) {
        g_autofree char *name = name_for(language, first->name, first->content, true);
        bundle_put(all, name, first->content);
    } else {
        bundle_put_all(all, files);
    }
    bundle_put_all(all, included);
    const char *driver = find_driver(language, included);
    if (driver && !(entry && entry_find(entry, language, included))) {
        entry = driver;
    }
    return lay_out(language, all, included, entry, error);
}
