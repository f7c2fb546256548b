#include "problem/formats/polygon/polygon.h"

#include "base/file.h"
#include "problem/formats/judge_yaml/judge_yaml.h"
#include "problem/formats/limit_ranges.h"
#include "problem/formats/named_files.h"
#include "problem/formats/package_parts.h"
#include "problem/formats/polygon/polygon_groups.h"
#include "problem/formats/polygon/polygon_programs.h"
#include "problem/formats/polygon/polygon_solutions.h"
#include "problem/formats/polygon/polygon_tests.h"

enum { MIB = 1024 * 1024 };

/* Other testsets, such as the pretests, are for a running round. */
static bool find_testset(PolygonPackage *polygon, GError **error)
{
    g_autoptr(GPtrArray) testsets = xml_all(polygon->judging, "testset");
    for (size_t index = 0; index < testsets->len; index++) {
        if (xml_attribute_is(testsets->pdata[index], "name", "tests")) {
            polygon->testset = testsets->pdata[index];
            return true;
        }
    }
    return xml_error(polygon->judging, error, "there is no <testset name=\"tests\">");
}

/* The file counts in units of which `scale` make one of the range's. */
static bool read_limit(const PolygonPackage *polygon, const char *name, Range range, double scale,
                       double *limit, GError **error)
{
    const XmlElement *element = xml_require(polygon->testset, name, error);
    range.least *= scale;
    range.most *= scale;
    range.wanted = scale == MIB ? "a number of bytes" : "a number of milliseconds";
    if (!element || !xml_number(element, NULL, range, limit, error)) {
        return false;
    }
    *limit /= scale;
    return true;
}

static bool read_file_name(const PolygonPackage *polygon, const char *key, const char *stream,
                           char **name, GError **error)
{
    const char *given = xml_attribute(polygon->judging, key);
    if (!given || strcmp(given, stream) == 0) {
        return true;
    }
    if (!named_files_is_valid(given)) {
        return xml_error(polygon->judging, error, "%s must be a plain file name, not \"%.40s\"",
                         key, given);
    }
    *name = g_strdup(given);
    return true;
}

static bool read_judging(PolygonPackage *polygon, GError **error)
{
    Problem *problem = polygon->loading->problem;
    ProblemLimits *limits = &problem->limits;
    const char *runs = xml_attribute(polygon->judging, "run-count");
    if (runs && strcmp(runs, "1") != 0) {
        return xml_error(
            polygon->judging, error,
            "run-count is %.40s, but the judge runs a Polygon solution only once a test", runs);
    }
    limits->output_mib = limits->validator_output_mib = PACKAGE_OUTPUT_MIB;
    if (!find_testset(polygon, error)) {
        return false;
    }
    if (!read_limit(polygon, "time-limit", TIME_LIMIT_RANGE, 1000, &limits->seconds, error) ||
        !read_limit(polygon, "memory-limit", MEMORY_LIMIT_RANGE, MIB, &limits->memory_mib, error)) {
        return false;
    }
    return read_file_name(polygon, "input-file", "stdin", &problem->input_file, error) &&
           read_file_name(polygon, "output-file", "stdout", &problem->output_file, error);
}

static void entry_free(void *data)
{
    PolygonEntry *entry = data;
    g_clear_pointer(&entry->test, test_free);
    g_free(entry);
}

/* A Kattis package that was converted from Polygon may still have its problem.xml. */
bool polygon_recognises(const char *folder)
{
    g_autofree char *xml = g_build_filename(folder, "problem.xml", NULL);
    g_autofree char *yaml = g_build_filename(folder, "problem.yaml", NULL);
    return file_is_regular(xml) && !file_is_regular(yaml);
}

bool polygon_load(Loading *loading, GError **error)
{
    g_autofree char *path = loading_path(loading, "problem.xml");
    g_autoptr(XmlElement) root = xml_load(path, XML_USUAL_MIB, error);
    if (!root) {
        return false;
    }
    const XmlElement *judging = xml_require(root, "judging", error);
    if (!judging) {
        return false;
    }
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(entry_free);
    PolygonPackage polygon = {
        .loading = loading, .root = root, .judging = judging, .entries = entries};
    /* judge.yaml comes after the limits, so that it overrides them. */
    if (!read_judging(&polygon, error) || !judge_yaml_load(loading, error)) {
        return false;
    }
    /* The tests need to know of the checker, and of the main solution that makes answers. */
    if (!polygon_programs_load(&polygon, error) || !polygon_solutions_load(&polygon, error)) {
        return false;
    }
    return polygon_tests_load(&polygon, error) && polygon_groups_load(&polygon, error);
}
