#include "problem/formats/polygon/polygon_programs.h"

#include "base/gather.h"

/* Whether it can be built all the same depends on the user's language table. */
static void warn_of_language(const PolygonPackage *polygon, const XmlElement *program,
                             const XmlElement *source)
{
    const char *type = xml_attribute(source, "type");
    if (type && !polygon_package_language(type)) {
        problem_warn(polygon->loading->problem,
                     "%s:%d: the %s is of the type %s, which is not a built-in language",
                     source->file, source->line, program->name, type);
    }
}

static Tool *read_tool(const PolygonPackage *polygon, const XmlElement *program, GError **error)
{
    const XmlElement *source = xml_require(program, "source", error);
    if (!source) {
        return NULL;
    }
    g_autofree char *path = polygon_package_file(polygon, source, error);
    if (!path) {
        return NULL;
    }
    g_auto(GStrv) parts = polygon_package_parts(polygon, path);
    Tool *tool = tool_read(path, parts, NULL, error);
    if (tool) {
        tool->protocol = PROTOCOL_TESTLIB;
        warn_of_language(polygon, program, source);
    }
    return tool;
}

static bool add_tools(const PolygonPackage *polygon, const char *path, GPtrArray *tools,
                      GError **error)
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
static bool read_grader(const PolygonPackage *polygon, const XmlElement *resource, GError **error)
{
    g_autofree char *path = polygon_package_file(polygon, resource, error);
    if (!path) {
        return false;
    }
    g_autoptr(Bundle) files = gather(path, GATHER_TRUSTED, error);
    if (!files) {
        return false;
    }
    g_auto(GStrv) patterns = g_strsplit_set(xml_attribute(resource, "for-types") ?: "*", ";, ", -1);
    for (char **pattern = patterns; *pattern; pattern++) {
        for (const PolygonLanguage *each = POLYGON_LANGUAGES; each->id; each++) {
            if (**pattern == '*' || g_strcmp0(polygon_package_language(*pattern), each->id) == 0) {
                include(polygon->loading->problem, each->id, files);
            }
        }
    }
    return true;
}

static bool read_graders(const PolygonPackage *polygon, GError **error)
{
    g_autoptr(GPtrArray) resources = xml_all(polygon->root, "files/resources/file");
    for (size_t index = 0; index < resources->len; index++) {
        const XmlElement *resource = resources->pdata[index];
        if (polygon_package_is_for_solutions(resource) && !read_grader(polygon, resource, error)) {
            return false;
        }
    }
    return true;
}

static bool read_checker(const PolygonPackage *polygon, GError **error)
{
    static const char *const PROTOCOLS[] = {"testlib", NULL};
    int protocol = 0;
    return xml_choice(xml_first(polygon->root, "assets/checker"), "type", PROTOCOLS, &protocol,
                      error) &&
           add_tools(polygon, "assets/checker", polygon->loading->problem->checkers, error);
}

/* Older packages have their one validator outside a list. */
static bool read_validators(const PolygonPackage *polygon, GError **error)
{
    GPtrArray *validators = polygon->loading->problem->input_validators;
    return add_tools(polygon, "assets/validators/validator", validators, error) &&
           add_tools(polygon, "assets/validator", validators, error);
}

bool polygon_programs_load(PolygonPackage *polygon, GError **error)
{
    Problem *problem = polygon->loading->problem;
    const XmlElement *interactor = xml_first(polygon->root, "assets/interactor");
    if (interactor) {
        problem->interactor = read_tool(polygon, interactor, error);
        if (!problem->interactor) {
            return false;
        }
    }
    if (!read_checker(polygon, error) || !read_validators(polygon, error)) {
        return false;
    }
    return read_graders(polygon, error);
}
