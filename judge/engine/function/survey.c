#include "engine/function/survey.h"

#include "base/file.h"
#include "base/text.h"

/* These bound the work on a source that is not what it seems. */
enum { MAX_OVERLOADS = 1000, MAX_NAME_BYTES = 100, MAX_HEADER_BYTES = 4 * 1024 * 1024 };

/* As described, in snake case and in camel case. */
enum { SPELLINGS = 3 };

typedef struct {
    const Description *description;
    const Source *source;
    char *names[SPELLINGS + 1];
    Call misfit; /* has the name, and not the signature */
    GError *reason;
    Call near_miss;
    unsigned overloads;
    bool starts;
    bool reads;
    bool has_solution_class;
} Search;

static char *in_snake_case(const char *name)
{
    GString *snake = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        if (at > name && g_ascii_isupper(*at) && at[-1] != '_' &&
            (!g_ascii_isupper(at[-1]) || g_ascii_islower(at[1]))) {
            g_string_append_c(snake, '_');
        }
        g_string_append_c(snake, g_ascii_tolower(*at));
    }
    return g_string_free(snake, FALSE);
}

static char *in_camel_case(const char *snake)
{
    GString *camel = g_string_new(NULL);
    for (const char *at = snake; *at; at++) {
        bool joins = at > snake && *at == '_' && at[1];
        at += joins;
        g_string_append_c(camel, joins ? g_ascii_toupper(*at) : *at);
    }
    return g_string_free(camel, FALSE);
}

static bool is_of_solution(const Definition *definition)
{
    return g_strcmp0(definition->owner, "Solution") == 0;
}

/* Between equals the later wins, as it does in a script. */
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

static void consider(Survey *survey, Search *search, Call call)
{
    const Definition *definition = call.definition;
    const char *const *names = (const char *const *)search->names;
    search->has_solution_class = search->has_solution_class || is_of_solution(definition);
    if (*definition->name && !g_strv_contains(names, definition->name)) {
        if (!search->near_miss.definition && !definition->opaque &&
            strlen(definition->name) < MAX_NAME_BYTES && text_nearest(definition->name, names)) {
            search->near_miss = call;
        }
        return;
    }
    if (search->overloads++ >= MAX_OVERLOADS) {
        return;
    }
    if (!survey->dialect->check(&call, search->reason ? NULL : &search->reason)) {
        search->misfit = search->misfit.definition ? search->misfit : call;
    } else if (preference(definition) >= preference(survey->call.definition)) {
        survey->call = call;
    }
}

static void search_outline(Survey *survey, Search *search, const Outline *outline)
{
    for (size_t index = 0; index < outline->definitions->len; index++) {
        consider(
            survey, search,
            (Call){search->description, outline, .definition = outline_definition(outline, index)});
    }
}

static char *locate(const Search *search, Call call)
{
    g_autofree char *file = text_inert(search->source->given_name ?: call.outline->file_name, -1);
    return g_strdup_printf("%s:%u", file,
                           tokens_line(call.outline->tokens, call.definition->place));
}

static char *find_fault(const Search *search)
{
    const char *wanted = search->description->function;
    if (search->misfit.definition) {
        const char *name = search->misfit.definition->name;
        g_autofree char *place = locate(search, search->misfit);
        return g_strdup_printf("%s: %s %s", place, *name ? name : wanted, search->reason->message);
    }
    if (search->near_miss.definition) {
        g_autofree char *place = locate(search, search->near_miss);
        g_autofree char *name = text_inert(search->near_miss.definition->name, -1);
        return g_strdup_printf("%s: the function is named %s, not %s", place, name, wanted);
    }
    return g_strdup_printf("it %s no function named %s",
                           search->starts ? "has" : "is not a whole program, and has", wanted);
}

/* Code that runs by itself and reads nothing is taken for the author's own tests of a function. */
static bool is_program(const Survey *survey, const Search *search)
{
    Syntax syntax = survey->dialect->syntax;
    bool is_script = syntax == SYNTAX_PYTHON || syntax == SYNTAX_JAVASCRIPT;
    if (survey->call.definition || search->misfit.definition || search->near_miss.definition) {
        return search->starts && search->reads;
    }
    return is_script ? search->reads || (search->starts && !search->has_solution_class)
                     : search->starts;
}

/* Only a language whose programs have a main can show that a source is not one. */
static bool is_foreign_program(const Survey *survey, const Search *search, const Language *language)
{
    g_autofree char *names = g_strjoinv(" ", (char **)search->names);
    bool has_name = false;
    for (size_t index = 0; index < survey->outlines->len; index++) {
        const Outline *outline = survey->outlines->pdata[index];
        if (tokens_mention(outline->tokens, "main")) {
            return true;
        }
        has_name = has_name || tokens_mention(outline->tokens, names);
    }
    return !has_name || !language->entry_sign;
}

static bool is_header(const Dialect *dialect, const BundleFile *file)
{
    const char *extension = file_extension(file->name);
    return dialect && dialect->syntax == SYNTAX_C &&
           g_bytes_get_size(file->content) <= MAX_HEADER_BYTES &&
           (strcmp(extension, "h") == 0 || strcmp(extension, "hpp") == 0);
}

static void search_file(Survey *survey, Search *search, const Language *language,
                        const BundleFile *file)
{
    const Dialect *dialect = survey->dialect;
    bool is_source = language_claims(language, file->name);
    if (!is_source && !is_header(dialect, file)) {
        return;
    }
    g_autoptr(Outline) outline =
        outline_new(file->name, file->content, dialect ? dialect->syntax : SYNTAX_JAVA);
    if (dialect) {
        dialect->outline(outline);
        search->starts = search->starts || outline->starts;
        search->reads = search->reads || outline->reads;
    }
    if (dialect && is_source) {
        search_outline(survey, search, outline);
    }
    if (is_source) {
        g_ptr_array_add(survey->outlines, g_steal_pointer(&outline));
    }
}

Survey *survey_new(const Description *description, const Language *language, const Source *source)
{
    Survey *survey = g_new0(Survey, 1);
    survey->dialect = dialect_of(language);
    survey->outlines = g_ptr_array_new_with_free_func((GDestroyNotify)outline_free);
    g_autofree char *snake = in_snake_case(description->function);
    g_autofree char *camel = in_camel_case(snake);
    Search search = {description, source, .names = {description->function, snake, camel}};
    for (size_t index = 0; index < source->files->len; index++) {
        search_file(survey, &search, language, bundle_file(source->files, index));
    }
    survey->is_program = survey->dialect ? is_program(survey, &search)
                                         : is_foreign_program(survey, &search, language);
    if (!survey->call.definition) {
        survey->fault = find_fault(&search);
        survey->call =
            (Call){description, .outline = search.misfit.outline ?: survey->outlines->pdata[0]};
    }
    g_clear_error(&search.reason);
    return survey;
}

void survey_free(Survey *survey)
{
    g_ptr_array_unref(survey->outlines);
    g_free(survey->fault);
    g_free(survey);
}
