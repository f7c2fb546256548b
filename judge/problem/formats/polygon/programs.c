/* A Polygon package's checker, interactor and validators, and the graders of its solutions. */
#include "base/file.h"
#include "base/gather.h"
#include "problem/formats/polygon/polygon.h"

/* The first that fits counts. The judge has no Python 2, but a user's language table may. */
static const struct {
    const char *prefix;
    const char *language;
} TYPES[] = {
    {"cpp", "cpp"},
    {"c.", "c"},
    {"python.2", "python2"},
    {"python.pypy2", "python2"},
    {"python.pypy3", "pypy3"},
    {"python", "python3"},
    {"javascript", "javascript"},
    {"js", "javascript"},
    {"java", "java"},
    {"rust", "rust"},
    {"go", "go"},
};

const char *polygon_language(const char *type)
{
    for (size_t index = 0; type && index < G_N_ELEMENTS(TYPES); index++) {
        if (g_str_has_prefix(type, TYPES[index].prefix)) {
            return TYPES[index].language;
        }
    }
    return NULL;
}

char *polygon_file(const Polygon *polygon, const Element *element, GError **error)
{
    const char *relative = xml_require_attribute(element, "path", error);
    g_autofree char *path = relative ? loading_path(polygon->loading, relative) : NULL;
    if (path && !file_is_regular(path)) {
        xml_error(element, error, "the file %s is missing", relative);
        return NULL;
    }
    return g_steal_pointer(&path);
}

static bool is_for_solutions(const Element *resource)
{
    g_autoptr(GPtrArray) assets = xml_all(resource, "assets/asset");
    for (size_t index = 0; index < assets->len; index++) {
        if (xml_attribute_is(assets->pdata[index], "name", "solution")) {
            return true;
        }
    }
    return false;
}

static bool is_header_for(const char *resource, const char *source)
{
    return g_ascii_tolower(file_extension(source)[0]) == 'c' &&
           g_strv_contains((const char *[]){"h", "hpp", "hh", NULL}, file_extension(resource));
}

/* A listed resource may be absent: it matters only to a program that asks for it. */
static GStrv list_parts(const Polygon *polygon, const char *path, bool with_graders)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    g_autoptr(GPtrArray) resources = xml_all(polygon->root, "files/resources/file");
    for (size_t index = 0; index < resources->len; index++) {
        const Element *resource = resources->pdata[index];
        g_autofree char *part = polygon_file(polygon, resource, NULL);
        bool is_grader = part && with_graders && is_for_solutions(resource) &&
                         strcmp(file_extension(part), file_extension(path)) == 0;
        if (is_grader || (part && is_header_for(part, path))) {
            g_strv_builder_add(parts, part);
        }
    }
    g_strv_builder_add(parts, path);
    return g_strv_builder_end(parts);
}

GStrv polygon_parts(const Polygon *polygon, const char *path)
{
    return list_parts(polygon, path, false);
}

GStrv polygon_solution_parts(const Polygon *polygon, const char *path)
{
    return list_parts(polygon, path, true);
}

/* Whether it can be built all the same depends on the user's language table. */
static void warn_of_language(const Polygon *polygon, const Element *program, const Element *source)
{
    const char *type = xml_attribute(source, "type");
    const char *language = polygon_language(type);
    if (type && (!language || strcmp(language, "python2") == 0)) {
        problem_warn(polygon->loading->problem,
                     "%s:%d: the %s is of the type %s, which is not a built-in language",
                     source->file, source->line, program->name, type);
    }
}

static Tool *read_tool(const Polygon *polygon, const Element *program, GError **error)
{
    const Element *source = xml_require(program, "source", error);
    g_autofree char *path = source ? polygon_file(polygon, source, error) : NULL;
    g_auto(GStrv) parts = path ? polygon_parts(polygon, path) : NULL;
    Tool *tool = path ? tool_read(path, parts, NULL, error) : NULL;
    if (tool) {
        tool->protocol = PROTOCOL_TESTLIB;
        warn_of_language(polygon, program, source);
    }
    return tool;
}

static bool add_tools(const Polygon *polygon, const char *path, GPtrArray *tools, GError **error)
{
    g_autoptr(GPtrArray) programs = xml_all(polygon->root, path);
    for (size_t index = 0; index < programs->len; index++) {
        Tool *tool = read_tool(polygon, programs->pdata[index], error);
        if (!tool) {
            return false;
        }
        g_ptr_array_add(tools, tool);
    }
    return true;
}

static void include(Problem *problem, const char *language, const Bundle *files)
{
    Bundle *included = g_hash_table_lookup(problem->included, language);
    if (!included) {
        included = bundle_new();
        g_hash_table_insert(problem->included, g_strdup(language), included);
    }
    bundle_put_all(included, files);
}

/* `for-types` is a list of patterns such as "cpp.*". A PyPy solution gets Python's files. */
static bool read_grader(const Polygon *polygon, const Element *resource, GError **error)
{
    g_autofree char *path = polygon_file(polygon, resource, error);
    g_autoptr(Bundle) files = path ? gather(path, GATHER_TRUSTED, error) : NULL;
    g_auto(GStrv) patterns = g_strsplit_set(xml_attribute(resource, "for-types") ?: "*", ";, ", -1);
    for (char **pattern = patterns; files && *pattern; pattern++) {
        for (size_t index = 0; index < G_N_ELEMENTS(TYPES); index++) {
            const char *language = TYPES[index].language;
            if (**pattern == '*' || g_strcmp0(polygon_language(*pattern), language) == 0) {
                include(polygon->loading->problem, language, files);
            }
        }
    }
    return files != NULL;
}

static bool read_graders(const Polygon *polygon, GError **error)
{
    g_autoptr(GPtrArray) resources = xml_all(polygon->root, "files/resources/file");
    for (size_t index = 0; index < resources->len; index++) {
        const Element *resource = resources->pdata[index];
        if (is_for_solutions(resource) && !read_grader(polygon, resource, error)) {
            return false;
        }
    }
    return true;
}

/* Older packages have their one validator outside a list. */
bool polygon_load_programs(Polygon *polygon, GError **error)
{
    Problem *problem = polygon->loading->problem;
    const Element *interactor = xml_first(polygon->root, "assets/interactor");
    problem->interactor = interactor ? read_tool(polygon, interactor, error) : NULL;
    int protocol = 0;
    return (!interactor || problem->interactor) &&
           xml_choice(xml_first(polygon->root, "assets/checker"), "type",
                      (const char *[]){"testlib", NULL}, &protocol, error) &&
           add_tools(polygon, "assets/checker", problem->checkers, error) &&
           add_tools(polygon, "assets/validators/validator", problem->input_validators, error) &&
           add_tools(polygon, "assets/validator", problem->input_validators, error) &&
           read_graders(polygon, error);
}
