/* A Codeforces Polygon package: problem.xml's limits, and the order in which the rest is read. */
#include "problem/formats/polygon/polygon.h"

#include "base/file.h"
#include "base/pattern.h"
#include "problem/formats/limit_ranges.h"

enum {
    MIB = 1024 * 1024,
    OUTPUT_MIB = 64, /* Polygon stores no limit, and its tests may be larger than Kattis allows */
};

/* Other testsets, such as the pretests, are for a running round. */
static bool find_testset(Polygon *polygon, GError **error)
{
    g_autoptr(GPtrArray) testsets = xml_all(polygon->judging, "testset");
    for (size_t index = 0; index < testsets->len && !polygon->testset; index++) {
        if (xml_attribute_is(testsets->pdata[index], "name", "tests")) {
            polygon->testset = testsets->pdata[index];
        }
    }
    return polygon->testset ||
           xml_error(polygon->judging, error, "there is no <testset name=\"tests\">");
}

/* The file counts in units of which `scale` make one of the range's. */
static bool read_limit(const Polygon *polygon, const char *name, Range range, double scale,
                       double *limit, GError **error)
{
    const Element *element = xml_require(polygon->testset, name, error);
    range.least *= scale;
    range.most *= scale;
    range.wanted = scale == MIB ? "a number of bytes" : "a number of milliseconds";
    if (!element || !xml_number(element, NULL, range, limit, error)) {
        return false;
    }
    *limit /= scale;
    return true;
}

static bool read_file_name(const Polygon *polygon, const char *key, const char *stream, char **name,
                           GError **error)
{
    const char *given = xml_attribute(polygon->judging, key);
    if (!given || strcmp(given, stream) == 0) {
        return true;
    }
    *name = g_strdup(given);
    return pattern_matches("\\A\\w[\\w.+-]{0,99}\\z", PATTERN_UNICODE, given) ||
           xml_error(polygon->judging, error, "%s must be a plain file name, not \"%.40s\"", key,
                     given);
}

static bool read_judging(Polygon *polygon, GError **error)
{
    Problem *problem = polygon->loading->problem;
    ProblemLimits *limits = &problem->limits;
    const char *runs = xml_attribute(polygon->judging, "run-count");
    if (runs && strcmp(runs, "1") != 0) {
        return xml_error(
            polygon->judging, error,
            "run-count is %.40s, but the judge runs a Polygon solution only once a test", runs);
    }
    limits->output_mib = limits->validator_output_mib = OUTPUT_MIB;
    return find_testset(polygon, error) &&
           read_limit(polygon, "time-limit", TIME_LIMIT_RANGE, 1000, &limits->seconds, error) &&
           read_limit(polygon, "memory-limit", MEMORY_LIMIT_RANGE, MIB, &limits->memory_mib,
                      error) &&
           read_file_name(polygon, "input-file", "stdin", &problem->input_file, error) &&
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
    g_autoptr(Element) root = xml_load(path, error);
    const Element *judging = root ? xml_require(root, "judging", error) : NULL;
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(entry_free);
    Polygon polygon = {.loading = loading, .root = root, .judging = judging, .entries = entries};
    return judging && read_judging(&polygon, error) && settings_load(loading, error) &&
           polygon_load_programs(&polygon, error) && polygon_load_solutions(&polygon, error) &&
           polygon_load_tests(&polygon, error) && polygon_load_groups(&polygon, error);
}
