#include "problem/formats/polygon/polygon_package.h"

#include "base/file.h"
#include "problem/formats/program_files.h"

/* The first that fits counts. */
const PolygonLanguage POLYGON_LANGUAGES[] = {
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
    {"kotlin", "kotlin"},
    {"csharp", "csharp"},
    {"haskell", "haskell"},
    {"pas", "pascal"},
    {"delphi", "pascal"},
    {NULL, NULL},
};

const char *polygon_package_language(const char *type)
{
    for (const PolygonLanguage *each = POLYGON_LANGUAGES; type && each->id; each++) {
        if (g_str_has_prefix(type, each->type_prefix)) {
            return each->id;
        }
    }
    return NULL;
}

char *polygon_package_file(const PolygonPackage *polygon, const XmlElement *element, GError **error)
{
    const char *relative = xml_require_attribute(element, "path", error);
    if (!relative) {
        return NULL;
    }
    g_autofree char *path = loading_path(polygon->loading, relative);
    if (!file_is_regular(path)) {
        xml_error(element, error, "the file %s is missing", relative);
        return NULL;
    }
    return g_steal_pointer(&path);
}

bool polygon_package_is_for_solutions(const XmlElement *resource)
{
    g_autoptr(GPtrArray) assets = xml_all(resource, "assets/asset");
    for (size_t index = 0; index < assets->len; index++) {
        if (xml_attribute_is(assets->pdata[index], "name", "solution")) {
            return true;
        }
    }
    return false;
}

/* A listed resource may be absent: it matters only to a program that asks for it. */
static GStrv list_parts(const PolygonPackage *polygon, const char *path, bool with_graders)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    g_autoptr(GPtrArray) resources = xml_all(polygon->root, "files/resources/file");
    for (size_t index = 0; index < resources->len; index++) {
        const XmlElement *resource = resources->pdata[index];
        g_autofree char *part = polygon_package_file(polygon, resource, NULL);
        if (!part) {
            continue;
        }
        bool is_header = program_files_takes_headers(path) && program_files_is_header(part);
        bool is_grader = polygon_package_is_for_solutions(resource) &&
                         strcmp(file_extension(part), file_extension(path)) == 0;
        if (is_header || (with_graders && is_grader)) {
            g_strv_builder_add(parts, part);
        }
    }
    g_strv_builder_add(parts, path);
    return g_strv_builder_end(parts);
}

GStrv polygon_package_parts(const PolygonPackage *polygon, const char *path)
{
    return list_parts(polygon, path, false);
}

GStrv polygon_package_solution_parts(const PolygonPackage *polygon, const char *path)
{
    return list_parts(polygon, path, true);
}

char *polygon_package_group_name(const char *name)
{
    return g_build_filename("secret", name, NULL);
}
