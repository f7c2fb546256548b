#include "language/source.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/saved_text.h"
#include "box/harvest.h"
#include "language/detect.h"
#include "language/entry.h"
#include "language/inclusion.h"
#include "language/java.h"

enum { MAX_SOURCE_BYTES = 4 * 1024 * 1024, MAX_TYPE_NAME_BYTES = 200 };

/* No part of the path can be "..", or too long for a file's name. */
#define GO_MODULE "^module[ \\t]+\"?\\K\\w[\\w.-]{0,99}(/\\w[\\w.-]{0,99}){0,7}"

void source_free(Source *source)
{
    g_ptr_array_unref(source->files);
    g_strfreev(source->sources);
    g_free(source->entry);
    g_free(source->given_name);
    g_free(source->fixed_name);
    g_free(source);
}

static bool check_text(const BundleFile *file, GError **error)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(file->content, &size);
    if (size > MAX_SOURCE_BYTES) {
        return error_input(error, "%s is larger than the limit of %d MiB for a source", file->name,
                           MAX_SOURCE_BYTES >> 20);
    }
    if (saved_text_is_utf16(file->content)) {
        return error_source(error, "%s is saved as UTF-16; save it as UTF-8", file->name);
    }
    if (size > 0 && (memchr(text, '\0', size) || (size > 4 && memcmp(text, "%PDF-", 5) == 0))) {
        return error_source(error,
                            "%s is not source code in UTF-8, but a document, a compiled program "
                            "or UTF-16 text",
                            file->name);
    }
    return true;
}

/* Where the compiler insists on UTF-8, a stray byte in a comment must not stop it. */
static GBytes *clean(const Language *language, GBytes *content)
{
    g_autoptr(GBytes) plain = saved_text_clean(content);
    if (!language->utf8 || detect_sign(language->declares_encoding, plain)) {
        return g_steal_pointer(&plain);
    }
    char *valid = g_utf8_make_valid(g_bytes_get_data(plain, NULL), g_bytes_get_size(plain));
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
    if (detect_sign(language->other_extension_sign, content)) {
        extension = language->other_extension;
    }
    return g_strconcat("submission.", extension, NULL);
}

static bool add_source(Source *source, const Language *language, const BundleFile *file, bool alone,
                       const char *folder, GError **error)
{
    if (!check_text(file, error)) {
        return false;
    }
    g_autoptr(GBytes) content = clean(language, file->content);
    if (alone && saved_text_is_blank(content)) {
        return error_source(error, "%s is empty", file->name);
    }
    g_autofree char *inner = name_for(language, file->name, content, alone);
    g_autofree char *name = g_strconcat(folder && !alone ? folder : "", inner, NULL);
    if (bundle_find(source->files, name)) {
        return error_source(error, "two files, one of them %s, hold the public class of %s",
                            file->name, name);
    }
    bundle_put(source->files, name, content);
    if (alone) {
        source->given_name = g_strdup(file->name);
        source->fixed_name = g_steal_pointer(&name);
    }
    return true;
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
    g_autoptr(GRegex) pattern = g_regex_new(GO_MODULE, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(pattern, g_bytes_get_data(content, NULL), g_bytes_get_size(content), 0,
                            0, &match, NULL)) {
        return NULL;
    }
    g_autofree char *module = g_match_info_fetch(match, 0);
    return g_strconcat("src/", module, "/", NULL);
}

/* Go is given the files of the main package, and finds the others by their imports. */
static bool is_argument(const Language *language, const char *name, const char *entry)
{
    if (language->layout != LAYOUT_GO) {
        return true;
    }
    g_autofree char *folder = g_path_get_dirname(name);
    g_autofree char *main_folder = g_path_get_dirname(entry);
    return strcmp(folder, main_folder) == 0 && !g_str_has_suffix(name, "_test.go");
}

static GStrv list_arguments(const Language *language, const Bundle *sources, const char *entry)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    for (size_t index = 0; index < sources->len; index++) {
        const char *name = bundle_file(sources, index)->name;
        if (is_argument(language, name, entry)) {
            /* A leading - would make it an option, and a leading @ a file of options. */
            g_autofree char *argument = g_strconcat(strchr("-@", name[0]) ? "./" : "", name, NULL);
            g_strv_builder_add(arguments, argument);
        }
    }
    return g_strv_builder_end(arguments);
}

static bool needs_entry(const Language *language)
{
    if (language->layout != LAYOUT_PLAIN) {
        return language->layout == LAYOUT_GO;
    }
    return mentions_entry(language->compile) || mentions_entry(language->run);
}

static bool list_sources(Source *source, const Language *language, const Bundle *included,
                         const char *entry, GError **error)
{
    g_autoptr(Bundle) sources = bundle_new();
    for (size_t index = 0; index < source->files->len; index++) {
        const BundleFile *file = bundle_file(source->files, index);
        if (language_claims(language, file->name)) {
            bundle_put(sources, file->name, file->content);
        }
    }
    if (sources->len == 0) {
        return error_source(error, "there is no %s source among the files", language->name);
    }
    bool given = entry && (language->layout == LAYOUT_JAVA || bundle_find(sources, entry));
    source->entry = g_strdup(given ? entry : entry_choose(language, sources, included));
    if (!source->entry && needs_entry(language)) {
        return error_source(error, "it is not clear which file to run; name it main.%s",
                            language->extensions[0]);
    }
    source->sources = list_arguments(language, sources, source->entry);
    return true;
}

static bool check_names(const Source *source, GError **error)
{
    g_autofree char *clash = gather_find_clash(source->files);
    return !clash ||
           error_source(error, "the folder %s has the name that a source needs; rename it", clash);
}

/* Headers lose their byte-order mark and CRLF in the compiler; data must keep its bytes. */
static Source *lay_out(const Language *language, const Bundle *files, const Bundle *included,
                       const char *entry, GError **error)
{
    g_autoptr(Source) source = g_new0(Source, 1);
    source->files = bundle_new();
    g_autofree char *folder = language->layout == LAYOUT_GO ? go_module_folder(files) : NULL;
    unsigned sources = 0;
    for (size_t index = 0; index < files->len; index++) {
        sources += language_claims(language, bundle_file(files, index)->name);
    }
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (files->len == 1 || language_claims(language, file->name)) {
            bool alone = files->len == 1 || (sources == 1 && !strchr(file->name, '/'));
            if (!add_source(source, language, file, alone, folder, error)) {
                return NULL;
            }
        } else if (!harvest_matches(language->keep, file->name)) {
            bundle_put(source->files, file->name, file->content);
        }
    }
    bool laid_out =
        check_names(source, error) && list_sources(source, language, included, entry, error);
    return laid_out ? g_steal_pointer(&source) : NULL;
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
        if (language_claims(language, name) &&
            (g_ascii_strcasecmp(stem, "main") == 0 || strcmp(stem, "__main__") == 0)) {
            return name;
        }
    }
    return NULL;
}

/* A source that the driver includes would otherwise be defined twice. */
static void drop_included_sources(Source *source, GHashTable *included_names)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **name = source->sources; name && *name; name++) {
        if (!inclusion_has(included_names, *name)) {
            g_strv_builder_add(kept, *name);
        }
    }
    g_strfreev(source->sources);
    source->sources = g_strv_builder_end(kept);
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
    Source *source =
        lay_out(language, all, included, find_driver(language, included) ?: entry, error);
    if (source) {
        drop_included_sources(source, wanted);
    }
    return source;
}
