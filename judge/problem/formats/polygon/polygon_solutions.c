#include "problem/formats/polygon/polygon_solutions.h"

#define SOLUTIONS_FOLDER "solutions/"

typedef struct {
    const char *tag;
    const char *folder; /* Kattis's name for the same, or NULL */
    Results verdict;
} SolutionTag;

static const SolutionTag TAGS[] = {
    {"main", "accepted", RESULT_AC},
    {"accepted", "accepted", RESULT_AC},
    {"wrong-answer", "wrong_answer", RESULT_WA},
    {"presentation-error", "wrong_answer", RESULT_WA},
    {"time-limit-exceeded", "time_limit_exceeded", RESULT_TLE},
    {"time-limit-exceeded-or-accepted", NULL, RESULT_TLE | RESULT_AC},
    {"time-limit-exceeded-or-memory-limit-exceeded", "brute_force", RESULT_TLE | RESULT_RTE},
    {"memory-limit-exceeded", "run_time_error", RESULT_RTE},
    {"rejected", "rejected", RESULT_FAILURE},
};

static const SolutionTag *find_tag(const char *name)
{
    for (size_t index = 0; index < G_N_ELEMENTS(TAGS); index++) {
        if (strcmp(TAGS[index].tag, name) == 0) {
            return &TAGS[index];
        }
    }
    return NULL;
}

static void expect_verdict(Example *example, const SolutionTag *tag)
{
    Expectation *expectation = example_expect(example);
    expectation->overall = expectation->required = tag->verdict;
    expectation->permitted = 0;
    expectation->bounds_limit_below = tag->verdict == RESULT_AC;
    expectation->bounds_limit_above = tag->verdict == RESULT_TLE;
}

static char *show(const PolygonPackage *polygon, const XmlElement *element, const char *text)
{
    g_autofree char *file = problem_show(polygon->loading->problem, element->file);
    return g_strdup_printf("%s:%d: %s", file, element->line, text);
}

static void add_example(const PolygonPackage *polygon, const XmlElement *solution,
                        const XmlElement *source, const char *path)
{
    Problem *problem = polygon->loading->problem;
    const char *name = xml_attribute(source, "path");
    if (g_str_has_prefix(name, SOLUTIONS_FOLDER)) {
        name += strlen(SOLUTIONS_FOLDER);
    }
    const char *tag_name = xml_attribute(solution, "tag");
    const SolutionTag *tag = find_tag(tag_name);
    Example *example = example_new(name, path, tag && tag->folder ? tag->folder : tag_name);
    example->language = g_strdup(polygon_package_language(xml_attribute(source, "type")));
    g_ptr_array_add(problem->examples, example);
    if (tag) {
        expect_verdict(example, tag);
    } else {
        problem_warn(problem, "%s:%d: unknown tag \"%s\", so nothing is expected of %s",
                     solution->file, solution->line, tag_name, name);
    }
    if (strcmp(tag_name, "main") == 0 && !problem->solver) {
        problem->solver = g_strdup(path);
    }
}

/* A package is often handed out without its solutions, and can be judged all the same. */
static bool read_solution(const PolygonPackage *polygon, const XmlElement *solution, GError **error)
{
    Problem *problem = polygon->loading->problem;
    const char *tag = xml_require_attribute(solution, "tag", error);
    if (!tag) {
        return false;
    }
    const XmlElement *source = xml_require(solution, "source", error);
    if (!source) {
        return false;
    }
    if (strcmp(tag, "do-not-run") == 0) {
        return true;
    }
    g_autoptr(GError) absence = NULL;
    g_autofree char *path = polygon_package_file(polygon, source, &absence);
    if (!path) {
        problem_warn(problem, "%s", absence->message);
    } else if (strcmp(tag, "failed") == 0) {
        g_ptr_array_add(
            problem->unchecked,
            show(polygon, solution, "a solution that makes the checker fail is not run"));
    } else {
        add_example(polygon, solution, source, path);
    }
    return true;
}

bool polygon_solutions_load(PolygonPackage *polygon, GError **error)
{
    polygon->loading->problem->examples_folder = loading_path(polygon->loading, "solutions");
    g_autoptr(GPtrArray) solutions = xml_all(polygon->root, "assets/solutions/solution");
    for (size_t index = 0; index < solutions->len; index++) {
        if (!read_solution(polygon, solutions->pdata[index], error)) {
            return false;
        }
    }
    return true;
}
