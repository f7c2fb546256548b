#include "engine/function/function_lookup.h"

#include "base/file.h"
#include "base/text.h"
#include "engine/function/class_lookup.h"
#include "engine/function/language_list.h"
#include "engine/function/signature.h"

/* These bound the work on a source that is not what it seems. */
enum { MAX_OVERLOADS = 1000, MAX_NAME_BYTES = 100, MAX_HEADER_BYTES = 4 * 1024 * 1024 };

/* As described, in snake case and in camel case. */
enum { SPELLINGS = 3 };

typedef struct {
    const Description *description;
    const Source *source;
    char *names[SPELLINGS + 1];
    FunctionCall mismatch; /* has the name, and not the signature */
    GError *reason;
    FunctionCall misspelt; /* has nearly the name */
    unsigned overloads;
    bool starts; /* these two as in Outline, of any file */
    bool reads;
    bool has_solution_class;
    bool has_class; /* the described one, even if it does not fit */
} SearchProgress;

static char *in_camel_case(const char *snake)
{
    GString *camel = g_string_new(NULL);
    for (const char *at = snake; *at; at++) {
        if (at > snake && *at == '_' && at[1]) {
            at++;
            g_string_append_c(camel, g_ascii_toupper(*at));
        } else {
            g_string_append_c(camel, *at);
        }
    }
    return g_string_free(camel, FALSE);
}

static bool is_of_solution(const Definition *definition)
{
    return g_strcmp0(definition->owner, "Solution") == 0;
}

/* Of two definitions that fit, the higher is called; or if equal the later, as in a script. */
static int preference(const Definition *definition)
{
    enum { NONE, NAMELESS, OF_OTHER_CLASS = 2, FREE = 4, OF_SOLUTION = 6 };
    if (!definition) {
        return NONE;
    }
    if (!*definition->name) {
        return NAMELESS;
    }
    int shows_parameters = !definition->opaque;
    if (is_of_solution(definition)) {
        return OF_SOLUTION + shows_parameters;
    }
    return (definition->owner ? OF_OTHER_CLASS : FREE) + shows_parameters;
}

static bool is_misspelling(const Definition *definition, const char *const *names)
{
    if (definition->opaque || strlen(definition->name) >= MAX_NAME_BYTES) {
        return false;
    }
    return text_nearest(definition->name, names) != NULL;
}

static void consider(FunctionLookup *search, SearchProgress *progress, FunctionCall call)
{
    const Definition *definition = call.definition;
    const char *const *names = (const char *const *)progress->names;
    progress->has_solution_class |= is_of_solution(definition);
    /* A module's nameless export may be any function. */
    if (*definition->name && !g_strv_contains(names, definition->name)) {
        if (!progress->misspelt.definition && is_misspelling(definition, names)) {
            progress->misspelt = call;
        }
        return;
    }
    if (progress->overloads++ >= MAX_OVERLOADS) {
        return;
    }
    g_autoptr(GError) reason = NULL;
    if (search->support->check(&call, &reason)) {
        if (preference(definition) >= preference(search->call.definition)) {
            search->call = call;
        }
    } else if (!progress->mismatch.definition) {
        progress->mismatch = call;
        progress->reason = g_steal_pointer(&reason);
    }
}

static void search_outline(FunctionLookup *search, SearchProgress *progress, const Outline *outline)
{
    for (size_t index = 0; index < outline->definitions->len; index++) {
        const Definition *definition = outline_definition(outline, index);
        consider(search, progress,
                 (FunctionCall){progress->description, outline, .definition = definition});
    }
}

static char *locate(const SearchProgress *progress, FunctionCall call)
{
    g_autofree char *file = text_inert(progress->source->given_name ?: call.outline->file_name, -1);
    return g_strdup_printf("%s:%u", file,
                           tokens_line(call.outline->tokens, call.definition->place));
}

static char *describe_failure(const SearchProgress *progress)
{
    const char *wanted = progress->description->function;
    if (progress->mismatch.definition) {
        const char *name = progress->mismatch.definition->name;
        g_autofree char *place = locate(progress, progress->mismatch);
        return g_strdup_printf("%s: %s %s", place, *name ? name : wanted,
                               progress->reason->message);
    }
    if (progress->misspelt.definition) {
        g_autofree char *place = locate(progress, progress->misspelt);
        g_autofree char *name = text_inert(progress->misspelt.definition->name, -1);
        return g_strdup_printf("%s: the function is named %s, not %s", place, name, wanted);
    }
    return g_strdup_printf("it %s no function named %s",
                           progress->starts ? "has" : "is not a whole program, and has", wanted);
}

/* Code that runs by itself and reads nothing is taken for the author's own tests of a function. */
static bool is_program(const FunctionLookup *search, const SearchProgress *progress)
{
    Syntax syntax = search->support->syntax;
    bool is_script = syntax == SYNTAX_PYTHON || syntax == SYNTAX_JAVASCRIPT;
    if (progress->has_class || search->call.definition || progress->mismatch.definition ||
        progress->misspelt.definition) {
        return progress->starts && progress->reads;
    }
    if (!is_script) {
        return progress->starts;
    }
    return progress->reads || (progress->starts && !progress->has_solution_class);
}

/* Only a language whose programs have a main can show that a source is not one. */
static bool is_program_in_other_language(const FunctionLookup *search,
                                         const SearchProgress *progress, const Language *language)
{
    g_autofree char *names = g_strjoinv(" ", (char **)progress->names);
    bool has_name = false;
    for (size_t index = 0; index < search->outlines->len; index++) {
        const Outline *outline = search->outlines->pdata[index];
        if (tokens_mention(outline->tokens, "main")) {
            return true;
        }
        has_name |= tokens_mention(outline->tokens, names);
    }
    return !has_name || !language->entry_sign;
}

static bool is_header(const FunctionLanguage *support, const BundleFile *file)
{
    if (!support || support->syntax != SYNTAX_C ||
        g_bytes_get_size(file->content) > MAX_HEADER_BYTES) {
        return false;
    }
    const char *extension = file_extension(file->name);
    return strcmp(extension, "h") == 0 || strcmp(extension, "hpp") == 0;
}

static void search_file(FunctionLookup *search, SearchProgress *progress, const Language *language,
                        const BundleFile *file)
{
    const FunctionLanguage *support = search->support;
    bool is_source = language_claims(language, file->name);
    if (!is_source && !is_header(support, file)) {
        return;
    }
    g_autoptr(Outline) outline =
        outline_new(file->name, file->content, support ? support->syntax : SYNTAX_JAVA);
    if (support) {
        support->outline(outline);
        progress->starts |= outline->starts;
        progress->reads |= outline->reads;
    }
    if (support && is_source && !progress->description->members) {
        search_outline(search, progress, outline);
    }
    if (is_source) {
        g_ptr_array_add(search->outlines, g_steal_pointer(&outline));
    }
}

FunctionLookup *function_lookup_new(const Description *description, const Language *language,
                                    const Source *source)
{
    FunctionLookup *search = g_new0(FunctionLookup, 1);
    search->support = language_list_find(language);
    search->outlines = g_ptr_array_new_with_free_func((GDestroyNotify)outline_free);
    g_autofree char *snake = signature_in_snake_case(description->function);
    g_autofree char *camel = in_camel_case(snake);
    SearchProgress progress = {description, source, .names = {description->function, snake, camel}};
    for (size_t index = 0; index < source->files->len; index++) {
        search_file(search, &progress, language, bundle_file(source->files, index));
    }
    if (search->support && description->members) {
        ClassLookup class =
            class_lookup(description, search->support, search->outlines, source->given_name);
        progress.has_class = class.has_class;
        search->call = class.call;
        search->members = class.members;
        search->failure = class.failure;
        search->expected = class.expected;
    } else {
        search->expected = description;
    }
    if (search->support) {
        search->is_program = is_program(search, &progress);
    } else {
        search->is_program = is_program_in_other_language(search, &progress, language);
    }
    if (!search->call.definition && !search->failure) {
        search->failure = describe_failure(&progress);
        search->call = (FunctionCall){description, .outline = progress.mismatch.outline
                                                                  ?: search->outlines->pdata[0]};
    }
    g_clear_error(&progress.reason);
    return search;
}

void function_lookup_free(FunctionLookup *search)
{
    g_ptr_array_unref(search->outlines);
    g_free(search->failure);
    g_free(search->members);
    g_free(search);
}
