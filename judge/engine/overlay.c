#include "engine/overlay.h"

#include "base/file.h"
#include "function/tokens.h"
#include "language/detect.h"
#include "language/entry.h"
#include "language/inclusion.h"

/* The linker then takes the driver's main, and the author's compiles without a warning. */
#define WEAK_MAIN "\n#pragma weak main\n"

typedef struct {
    const Problem *problem;
    const Language *language;
    const Bundle *included;
    GHashTable *wanted;       /* the names that `included` has in #include lines */
    const BundleFile *driver; /* has the C or C++ main; may be NULL */
} Fitting;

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

static Tokens *read_tokens(const BundleFile *file)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(file->content, &size);
    return tokens_read(text, size, tokens_syntax_of(file->name));
}

/* The index of `main` where it is defined, or else the count. */
static size_t locate_main(const Tokens *tokens)
{
    size_t index = 0;
    while (index < tokens->count &&
           !(tokens_is(tokens, index, "main") && tokens_is(tokens, index + 1, "(") &&
             tokens_is(tokens, tokens_after(tokens, index + 1), "{ throws"))) {
        index++;
    }
    return index;
}

static bool defines_main(const BundleFile *file, const Language *language)
{
    g_autoptr(Tokens) tokens = language_claims(language, file->name) ? read_tokens(file) : NULL;
    return tokens && locate_main(tokens) < tokens->count;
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

const Language *overlay_driver_language(const Problem *problem, const Languages *languages)
{
    const Bundle *included = g_hash_table_lookup(problem->included, "default");
    for (size_t place = 0; included && place < languages->len; place++) {
        const Language *language = languages->pdata[place];
        for (size_t index = 0; index < included->len; index++) {
            const BundleFile *file = bundle_file(included, index);
            bool runs_first = g_str_has_prefix(file->name, "main.") ||
                              g_strcmp0(file->name, problem->course.entrypoint) == 0;
            if (runs_first ? language_claims(language, file->name) : defines_main(file, language)) {
                return language;
            }
        }
    }
    return NULL;
}

bool overlay_is_header(const char *name)
{
    return g_strv_contains((const char *const[]){"h", "hh", "hpp", NULL}, file_extension(name));
}

const Language *overlay_detect_language(const Problem *problem, const Languages *languages,
                                        const Bundle *files, GError **error)
{
    bool has_header = false;
    for (size_t index = 0; index < files->len; index++) {
        has_header = has_header || overlay_is_header(bundle_file(files, index)->name);
    }
    const Language *drivers = has_header && !detect_any_language(languages, files)
                                  ? overlay_driver_language(problem, languages)
                                  : NULL;
    return drivers ?: detect_language(languages, files, error);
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

/* The source that the driver includes and the problem does not supply, if there is just one. */
static const char *find_wanted_source(const Fitting *fitting)
{
    g_autoptr(GList) names = g_hash_table_get_keys(fitting->wanted);
    const char *only = NULL;
    size_t count = 0;
    for (const GList *name = names; name; name = name->next) {
        if (language_claims(fitting->language, name->data) &&
            !bundle_find(fitting->included, name->data)) {
            only = name->data;
            count++;
        }
    }
    return count == 1 ? only : NULL;
}

/* Java names its files by their classes anyway. */
static char *name_lone_source(const Fitting *fitting, const BundleFile *lone)
{
    const Course *course = &fitting->problem->course;
    const Language *language = fitting->language;
    const char *wanted = find_wanted_source(fitting);
    const BundleFile *starter = find_only_source(course->starter, language, fitting->included);
    bool is_imported = !language_is_c_or_cpp(language) || course->make;
    if (wanted || (starter && is_imported && language->layout != LAYOUT_JAVA)) {
        return g_strdup(wanted ?: starter->name);
    }
    g_autofree char *base = g_path_get_basename(lone->name);
    return bundle_find(fitting->included, lone->name) ? g_strconcat("own_", base, NULL)
                                                      : g_strdup(lone->name);
}

static GBytes *weaken_main(GBytes *source)
{
    GByteArray *text = g_bytes_unref_to_array(g_bytes_ref(source));
    return g_byte_array_free_to_bytes(
        g_byte_array_append(text, (const guint8 *)WEAK_MAIN, strlen(WEAK_MAIN)));
}

/* Under any other name, it needs the `return` that main may leave out. */
static GBytes *rename_main(const BundleFile *file)
{
    g_autoptr(Tokens) tokens = read_tokens(file);
    size_t name = locate_main(tokens);
    size_t closing = tokens_at(tokens, tokens_after(tokens, name + 1)).last;
    GString *text = g_string_new(tokens->text);
    if (tokens_is(tokens, closing, "}") && !tokens_is(tokens, name - 1, "void") &&
        tokens_at(tokens, closing).offset < text->len) {
        g_string_insert(text, tokens_at(tokens, closing).offset, "; return 0; ");
    }
    g_string_insert(text, MIN(tokens_at(tokens, name).offset, text->len), "authors_");
    return g_string_free_to_bytes(text);
}

static bool redefines_main(const BundleFile *driver)
{
    g_autoptr(Tokens) tokens = read_tokens(driver);
    return g_regex_match_simple("#[ \\t]*define[ \\t]+main\\b", tokens->text, G_REGEX_RAW, 0);
}

/* In a source that the driver includes, a weak main would still be a second one. */
static GBytes *set_main_aside(const Fitting *fitting, const BundleFile *file, const char *name)
{
    if (!fitting->driver || !defines_main(file, fitting->language)) {
        return g_bytes_ref(file->content);
    }
    return inclusion_has(fitting->wanted, name) && !redefines_main(fitting->driver)
               ? rename_main(file)
               : weaken_main(file->content);
}

/* A project may keep the teacher's files in a folder, where they would be found first. */
static bool is_copy(const Fitting *fitting, const char *name)
{
    const char *slash = strrchr(name, '/');
    const BundleFile *original = slash ? bundle_find(fitting->included, slash + 1) : NULL;
    if (!original || !language_is_c_or_cpp(fitting->language)) {
        return false;
    }
    return language_claims(fitting->language, name) ? !fitting->problem->course.make
                                                    : overlay_is_header(name);
}

/* What stands in for a copy: nothing for a source, and for a header the way to the teacher's. */
static void replace_copy(const Fitting *fitting, Bundle *fitted, const char *name)
{
    if (language_claims(fitting->language, name)) {
        return;
    }
    g_autoptr(GString) text = g_string_new("#include \"");
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_string_append(text, "../");
    }
    g_string_append_printf(text, "%s\"\n", strrchr(name, '/') + 1);
    bundle_put_text(fitted, name, text->str);
}

Bundle *overlay_fit(const Problem *problem, const Language *language, const Bundle *files,
                    const Bundle *included)
{
    if (!included) {
        return g_ptr_array_ref((Bundle *)files);
    }
    g_autoptr(GHashTable) wanted = inclusion_list(included);
    Fitting fitting = {
        .problem = problem,
        .language = language,
        .included = included,
        .wanted = wanted,
        .driver = language_is_c_or_cpp(language) ? find_main(included, language) : NULL,
    };
    bool has_driver = overlay_has_source(included, language) || problem->course.make;
    const BundleFile *lone = has_driver ? find_only_source(files, language, NULL) : NULL;
    Bundle *fitted = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        bool is_lone = lone && file == lone;
        g_autofree char *name = is_lone ? name_lone_source(&fitting, lone) : g_strdup(file->name);
        if (!is_lone && is_copy(&fitting, name)) {
            replace_copy(&fitting, fitted, name);
        } else if (!bundle_find(included, name)) {
            g_autoptr(GBytes) content = set_main_aside(&fitting, file, name);
            bundle_put(fitted, name, content);
        }
    }
    return fitted;
}

char *overlay_find_rivals(const Problem *problem, const Languages *languages,
                          const Language *language, const Bundle *files)
{
    bool goes_by_main = language_is_c_or_cpp(language) || language->layout == LAYOUT_JAVA;
    if (overlay_has_source(overlay_find(problem, languages, language), language) ||
        (problem->course.make && language_is_c_or_cpp(language))) {
        return NULL;
    }
    g_autoptr(Bundle) rivals = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (goes_by_main ? defines_main(file, language) : language_claims(language, file->name)) {
            bundle_put(rivals, file->name, file->content);
        }
    }
    if (rivals->len < 2 ||
        (!language_is_c_or_cpp(language) && entry_choose(language, rivals, NULL))) {
        return NULL;
    }
    return g_strdup_printf("it is not clear whether %s or %s is the program to judge",
                           bundle_file(rivals, 0)->name, bundle_file(rivals, 1)->name);
}
