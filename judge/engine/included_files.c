#include "engine/included_files.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "language/compile/java.h"
#include "language/detect.h"
#include "language/lexer/directive.h"
#include "language/project/c_includes.h"
#include "language/project/entry_point.h"
#include "language/project/traits.h"

/* The linker then takes the driver's main, and the author's compiles without a warning. */
#define WEAK_MAIN "\n#pragma weak main\n"

typedef struct {
    const Problem *problem;
    const Language *language;
    const Bundle *included;
    GHashTable *wanted;       /* the names that `included` has in #include lines */
    GHashTable *classes;      /* those of `included`, as name_java_class gives them */
    const BundleFile *driver; /* has the C or C++ main; may be NULL */
} SubmissionAdapter;

const Bundle *included_files_find(const Problem *problem, const Languages *languages,
                                  const Language *language)
{
    const Bundle *found = g_hash_table_lookup(problem->included, language->id);
    GHashTableIter each;
    void *name = NULL;
    void *files = NULL;
    g_hash_table_iter_init(&each, problem->included);
    while (!found && g_hash_table_iter_next(&each, &name, &files)) {
        if (languages_is_named(languages, language, name)) {
            found = files;
        }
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

bool included_files_have_source(const Bundle *files, const Language *language)
{
    return detect_count_sources(language, files) > 0;
}

/* In Python, a function called main is no sign of a program. */
static bool defines_main(const BundleFile *file, const Language *language)
{
    if (!language_claims(language, file->name) || detect_syntax(language) == SYNTAX_PYTHON) {
        return false;
    }
    if (language->entry_sign) {
        return detect_in_code(language->entry_sign, file->content, detect_syntax(language));
    }
    g_autoptr(Outline) outline = traits_outline(file);
    return outline_find_main(outline) != NULL;
}

static const BundleFile *find_file_with_main(const Bundle *files, const Language *language)
{
    for (size_t index = 0; files && index < files->len; index++) {
        if (defines_main(bundle_file(files, index), language)) {
            return bundle_file(files, index);
        }
    }
    return NULL;
}

const Language *included_files_driver_language(const Problem *problem, const Languages *languages)
{
    const Bundle *included = g_hash_table_lookup(problem->included, "default");
    for (size_t place = 0; included && place < languages->len; place++) {
        const Language *language = languages->pdata[place];
        for (size_t index = 0; index < included->len; index++) {
            const BundleFile *file = bundle_file(included, index);
            const char *named = problem->course.entrypoint;
            bool runs_first =
                g_str_has_prefix(file->name, "main.") || (named && entry_point_names(named, file));
            bool is_driver =
                runs_first ? language_claims(language, file->name) : defines_main(file, language);
            if (is_driver) {
                return language;
            }
        }
    }
    return NULL;
}

static bool names_other_driver(const Problem *problem, const char *entry, const Language *language)
{
    g_autoptr(GList) folders = g_hash_table_get_values(problem->included);
    for (const GList *folder = folders; folder; folder = folder->next) {
        const Bundle *files = folder->data;
        for (size_t index = 0; index < files->len; index++) {
            const BundleFile *file = bundle_file(files, index);
            bool is_source =
                tokens_syntax_of(file->name) != SYNTAX_UNKNOWN || strcmp(file->name, entry) == 0;
            if (is_source && !language_claims(language, file->name) &&
                entry_point_names(entry, file)) {
                return true;
            }
        }
    }
    return false;
}

/* The problem's entrypoint, unless that is for another language. */
static const char *find_entrypoint(const Problem *problem, const Language *language,
                                   const Bundle *included)
{
    const char *named = problem->course.entrypoint;
    if (!named || language_claims(language, named) || entry_point_find(named, language, included)) {
        return named;
    }
    bool is_for_other_language =
        tokens_syntax_of(named) != SYNTAX_UNKNOWN || names_other_driver(problem, named, language);
    return is_for_other_language ? NULL : named;
}

const char *included_files_entry_point(const Problem *problem, const Language *language,
                                       const Bundle *included)
{
    const char *named = find_entrypoint(problem, language, included);
    if (named) {
        return named;
    }
    if (language->layout != LAYOUT_JAVA) {
        return NULL;
    }
    const BundleFile *driver = find_file_with_main(included, language);
    return driver ? driver->name : NULL;
}

/* The source that the driver includes and the problem does not supply, if there is just one. */
static const char *find_wanted_source(const SubmissionAdapter *adapter)
{
    g_autoptr(GList) names = g_hash_table_get_keys(adapter->wanted);
    const char *only = NULL;
    size_t count = 0;
    for (const GList *name = names; name; name = name->next) {
        if (language_claims(adapter->language, name->data) &&
            !bundle_find(adapter->included, name->data)) {
            only = name->data;
            count++;
        }
    }
    return count == 1 ? only : NULL;
}

/* The name that the driver expects, if that can be told. */
static char *name_lone_source(const SubmissionAdapter *adapter, const BundleFile *lone)
{
    const Coursework *course = &adapter->problem->course;
    const Language *language = adapter->language;
    const char *wanted = find_wanted_source(adapter);
    if (wanted) {
        return g_strdup(wanted);
    }
    const BundleFile *starter = find_only_source(course->starter, language, adapter->included);
    bool is_imported = !language_is_c_or_cpp(language) || course->make;
    /* Java names its files by their classes anyway. */
    if (starter && is_imported && language->layout != LAYOUT_JAVA) {
        return g_strdup(starter->name);
    }
    if (bundle_find(adapter->included, lone->name)) {
        g_autofree char *base = g_path_get_basename(lone->name);
        return g_strconcat("own_", base, NULL);
    }
    return g_strdup(lone->name);
}

static GBytes *weaken_main(GBytes *source)
{
    GByteArray *text = g_bytes_unref_to_array(saved_text_clean_source(source));
    return g_byte_array_free_to_bytes(
        g_byte_array_append(text, (const guint8 *)WEAK_MAIN, strlen(WEAK_MAIN)));
}

/* Also adds a `return`, which only a function called main may leave out. */
static GBytes *rename_main(const BundleFile *file)
{
    g_autoptr(Outline) outline = traits_outline(file);
    const Definition *main = outline_find_main(outline);
    if (!main) {
        return g_bytes_ref(file->content);
    }
    const Tokens *tokens = outline->tokens;
    size_t name = main->place;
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
    g_autoptr(Tokens) tokens = tokens_read_saved(driver->content, SYNTAX_C);
    for (size_t index = 0; index < tokens->count; index++) {
        g_autofree char *name = directive_defined_macro(tokens, index);
        if (g_strcmp0(name, "main") == 0) {
            return true;
        }
    }
    return false;
}

/* The file's content, with any main of the author's giving way to the driver's. */
static GBytes *disable_main(const SubmissionAdapter *adapter, const BundleFile *file,
                            const char *name)
{
    if (!adapter->driver || !defines_main(file, adapter->language)) {
        return g_bytes_ref(file->content);
    }
    /* In a source that the driver includes, a weak main would still be a second one. */
    if (c_includes_has(adapter->wanted, name) && !redefines_main(adapter->driver)) {
        return rename_main(file);
    }
    return weaken_main(file->content);
}

/* "org/example/Stack.java", wherever the file is. */
static char *name_java_class(const BundleFile *file)
{
    g_autofree char *folder = java_package_folder(file->content);
    g_autofree char *type = java_public_type(file->content) ?: file_stem(file->name);
    return g_strconcat(folder, type, ".java", NULL);
}

/* A project may keep the teacher's files in a folder, where they would be found first. */
static bool is_copy(const SubmissionAdapter *adapter, const BundleFile *file)
{
    const char *name = file->name;
    if (adapter->language->layout == LAYOUT_JAVA && language_claims(adapter->language, name)) {
        g_autofree char *class = name_java_class(file);
        return g_hash_table_contains(adapter->classes, class);
    }
    const char *slash = strrchr(name, '/');
    const BundleFile *original = slash ? bundle_find(adapter->included, slash + 1) : NULL;
    if (!original || !language_is_c_or_cpp(adapter->language)) {
        return false;
    }
    if (language_claims(adapter->language, name)) {
        return !adapter->problem->course.make;
    }
    return c_includes_is_header(name);
}

/* A copy of a source is dropped. A copy of a header becomes an #include of the teacher's. */
static void replace_copy(const SubmissionAdapter *adapter, Bundle *adapted, const char *name)
{
    if (language_claims(adapter->language, name)) {
        return;
    }
    g_autoptr(GString) text = g_string_new("#include \"");
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_string_append(text, "../");
    }
    g_string_append_printf(text, "%s\"\n", strrchr(name, '/') + 1);
    bundle_put_text(adapted, name, text->str);
}

static GHashTable *list_java_classes(const Bundle *files)
{
    GHashTable *classes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < files->len; index++) {
        if (tokens_syntax_of(bundle_file(files, index)->name) == SYNTAX_JAVA) {
            g_hash_table_add(classes, name_java_class(bundle_file(files, index)));
        }
    }
    return classes;
}

Bundle *included_files_adapt_submission(const Problem *problem, const Language *language,
                                        const Bundle *files, const Bundle *included)
{
    g_autoptr(GHashTable) wanted = c_includes_list(included);
    g_autoptr(GHashTable) classes = list_java_classes(included);
    SubmissionAdapter adapter = {
        .problem = problem,
        .language = language,
        .included = included,
        .wanted = wanted,
        .classes = classes,
        .driver = language_is_c_or_cpp(language) ? find_file_with_main(included, language) : NULL,
    };
    bool has_driver = included_files_have_source(included, language) || problem->course.make;
    const BundleFile *lone = has_driver ? find_only_source(files, language, NULL) : NULL;
    Bundle *adapted = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        bool is_lone = lone && file == lone;
        g_autofree char *name = is_lone ? name_lone_source(&adapter, lone) : g_strdup(file->name);
        if (!is_lone && is_copy(&adapter, file)) {
            replace_copy(&adapter, adapted, name);
        } else if (!bundle_find(included, name)) {
            g_autoptr(GBytes) content = disable_main(&adapter, file, name);
            bundle_put(adapted, name, content);
        }
    }
    return adapted;
}
