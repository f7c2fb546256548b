#include "engine/overlay.h"

#include "base/file.h"
#include "function/tokens.h"
#include "language/sanitize.h"

/* The linker then takes the driver's main, and the author's compiles without a warning. */
#define WEAK_MAIN "\n#pragma weak main\n"

const Bundle *overlay_find(const Problem *problem, const Languages *languages,
                           const Language *language)
{
    const Bundle *found = g_hash_table_lookup(problem->included, language->id);
    GHashTableIter each;
    void *name = NULL;
    void *files = NULL;
    g_hash_table_iter_init(&each, problem->included);
    while (!found && g_hash_table_iter_next(&each, &name, &files)) {
        found = languages_is_named(languages, language, name) ? files : NULL;
    }
    return found ?: g_hash_table_lookup(problem->included, "default");
}

/* NULL unless there is exactly one. */
static const BundleFile *find_only_source(const Bundle *files, const Language *language,
                                          const Bundle *except)
{
    const BundleFile *only = NULL;
    size_t sources = 0;
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (language_claims(language, file->name) && !(except && bundle_find(except, file->name))) {
            only = file;
            sources++;
        }
    }
    return sources == 1 ? only : NULL;
}

bool overlay_has_source(const Bundle *files, const Language *language)
{
    for (size_t index = 0; files && index < files->len; index++) {
        if (language_claims(language, bundle_file(files, index)->name)) {
            return true;
        }
    }
    return false;
}

static bool defines_main(const BundleFile *file, const Language *language)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(file->content, &size);
    if (!language_claims(language, file->name)) {
        return false;
    }
    g_autoptr(Tokens) tokens = tokens_read(text, size, tokens_syntax_of(file->name));
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_is(tokens, index, "main") && tokens_is(tokens, index + 1, "(") &&
            tokens_is(tokens, tokens_after(tokens, index + 1), "{ throws")) {
            return true;
        }
    }
    return false;
}

static const BundleFile *find_main(const Bundle *files, const Language *language)
{
    for (size_t index = 0; files && index < files->len; index++) {
        if (defines_main(bundle_file(files, index), language)) {
            return bundle_file(files, index);
        }
    }
    return NULL;
}

const char *overlay_entry(const Problem *problem, const Language *language, const Bundle *included)
{
    const char *named = problem->course.entrypoint;
    if (named && language_claims(language, named)) {
        return named;
    }
    const BundleFile *driver =
        language->layout == LAYOUT_JAVA ? find_main(included, language) : NULL;
    return driver ? driver->name : NULL;
}

/* Java names its files by their classes anyway. */
static char *name_lone_source(const Problem *problem, const Language *language,
                              const BundleFile *lone, const Bundle *included)
{
    const BundleFile *starter = find_only_source(problem->course.starter, language, included);
    bool is_imported = !sanitize_supports(language) || problem->course.make;
    if (starter && is_imported && language->layout != LAYOUT_JAVA) {
        return g_strdup(starter->name);
    }
    g_autofree char *base = g_path_get_basename(lone->name);
    return bundle_find(included, lone->name) ? g_strconcat("own_", base, NULL)
                                             : g_strdup(lone->name);
}

static GBytes *weaken_main(GBytes *source)
{
    GByteArray *text = g_bytes_unref_to_array(g_bytes_ref(source));
    return g_byte_array_free_to_bytes(
        g_byte_array_append(text, (const guint8 *)WEAK_MAIN, strlen(WEAK_MAIN)));
}

Bundle *overlay_fit(const Problem *problem, const Language *language, const Bundle *files,
                    const Bundle *included)
{
    if (!included) {
        return g_ptr_array_ref((Bundle *)files);
    }
    bool has_driver = overlay_has_source(included, language) || problem->course.make;
    bool has_main = sanitize_supports(language) && find_main(included, language);
    const BundleFile *lone = has_driver ? find_only_source(files, language, NULL) : NULL;
    Bundle *fitted = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *name = file == lone ? name_lone_source(problem, language, lone, included)
                                             : g_strdup(file->name);
        g_autoptr(GBytes) content = has_main && defines_main(file, language)
                                        ? weaken_main(file->content)
                                        : g_bytes_ref(file->content);
        if (!bundle_find(included, name)) {
            bundle_put(fitted, name, content);
        }
    }
    return fitted;
}
