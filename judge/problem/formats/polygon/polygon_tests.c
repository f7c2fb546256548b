#include "problem/formats/polygon/polygon_tests.h"

#include "base/file.h"
#include "base/pattern.h"
#include "problem/formats/judge_yaml/comparison.h"
#include "problem/formats/package_parts.h"

#define FULL_PACKAGE "download the full package from Polygon"

static const Range TEST_COUNT = {1, 100 * 1000, "a number"};

/* Fills `number` into a pattern such as "tests/%02d". */
static char *fill_pattern(const PolygonPackage *polygon, const char *name, unsigned number,
                          GError **error)
{
    const XmlElement *pattern = xml_require(polygon->testset, name, error);
    if (!pattern) {
        return NULL;
    }
    const char *text = pattern->text->str;
    const char *start = strchrnul(text, '%');
    const char *end = *start ? start + 1 : start;
    int width = 0;
    if (end[0] == '0' && g_ascii_isdigit(end[1])) {
        width = end[1] - '0';
        end += 2;
    }
    if (*end != 'd' || strchr(end, '%')) {
        xml_error(pattern, error, "%s must have one %%d or %%02d, not \"%.40s\"", name, text);
        return NULL;
    }
    g_autofree char *relative =
        g_strdup_printf("%.*s%0*u%s", (int)(start - text), text, width, number, end + 1);
    return loading_path(polygon->loading, relative);
}

static const XmlElement *find_executable(const PolygonPackage *polygon, const char *command)
{
    g_autoptr(GPtrArray) sources = xml_all(polygon->root, "files/executables/executable/source");
    g_autofree char *command_stem = file_stem(command);
    for (size_t index = 0; index < sources->len; index++) {
        g_autofree char *stem = file_stem(xml_attribute(sources->pdata[index], "path") ?: "");
        if (strcmp(stem, command) == 0 || strcmp(stem, command_stem) == 0) {
            return sources->pdata[index];
        }
    }
    return NULL;
}

static bool set_generator(const PolygonPackage *polygon, const PolygonEntry *entry, GError **error)
{
    Recipe *recipe = entry->test->recipe;
    g_auto(GStrv) words = setting_split(xml_attribute(entry->element, "cmd") ?: "");
    if (!words[0]) {
        return xml_error(entry->element, error, "the input %s is missing", entry->test->input_path);
    }
    const XmlElement *source = find_executable(polygon, words[0]);
    if (!source) {
        return xml_error(entry->element, error,
                         "%s is missing, and no executable is called \"%s\"; " FULL_PACKAGE,
                         entry->test->input_path, words[0]);
    }
    recipe->generator = polygon_package_file(polygon, source, error);
    if (!recipe->generator) {
        return false;
    }
    recipe->parts = polygon_package_parts(polygon, recipe->generator);
    recipe->arguments = g_strdupv(words + 1);
    recipe->written_file = g_strdup(xml_attribute(entry->element, "from-file"));
    if (recipe->written_file && strchr(recipe->written_file, '/')) {
        return xml_error(entry->element, error, "from-file must be a plain file name");
    }
    return true;
}

static bool set_solver(const PolygonPackage *polygon, const PolygonEntry *entry, GError **error)
{
    const char *solver = polygon->loading->problem->solver;
    if (!solver) {
        return xml_error(
            entry->element, error,
            "the test %s needs an answer, and there is no main solution to make it; " FULL_PACKAGE,
            entry->test->name);
    }
    entry->test->recipe->solver = g_strdup(solver);
    entry->test->recipe->solver_parts = polygon_package_solution_parts(polygon, solver);
    return true;
}

static bool add_recipe_if_missing(const PolygonPackage *polygon, const PolygonEntry *entry,
                                  GError **error)
{
    Test *test = entry->test;
    bool has_input = file_is_regular(test->input_path);
    if (has_input && file_is_regular(test->answer_path)) {
        return true;
    }
    test->recipe = recipe_new("%s:%d", entry->element->file, entry->element->line);
    if (!has_input && !set_generator(polygon, entry, error)) {
        return false;
    }
    return set_solver(polygon, entry, error) &&
           package_parts_set_recipe(polygon->loading, test, test->recipe, error);
}

/* The group's name is known to need no quoting. */
static bool set_flags(const PolygonPackage *polygon, const PolygonEntry *entry, GError **error)
{
    Problem *problem = polygon->loading->problem;
    g_autofree char *flags =
        g_strconcat("'--testset tests", *entry->group ? " --group " : "", entry->group, "'", NULL);
    Node *node = node_parse(entry->element->file, flags, strlen(flags), error);
    if (!node) {
        return false;
    }
    g_ptr_array_add(problem->documents, node);
    entry->test->input_validator_flags = node;
    if (problem_has_validator(problem)) {
        return true;
    }
    Test *test = entry->test;
    test->validator_flags = g_strdupv(polygon->loading->compare_flags) ?: g_new0(char *, 1);
    if (!compare_options_parse(&test->compare, (const char *const *)test->validator_flags, error)) {
        return false;
    }
    comparison_complete(polygon->loading, &test->compare);
    return true;
}

static Test *name_test(const PolygonEntry *entry, unsigned number)
{
    bool is_sample = xml_attribute_is(entry->element, "sample", "true");
    g_autofree char *folder =
        is_sample ? g_strdup("sample") : polygon_package_group_name(entry->group);
    g_autofree char *name = g_strdup_printf("%s/%02u", folder, number);
    Test *test = test_new(name);
    test->is_sample = is_sample;
    return test;
}

static bool read_entry(PolygonPackage *polygon, const XmlElement *element, GError **error)
{
    PolygonEntry *entry = g_new0(PolygonEntry, 1);
    g_ptr_array_add(polygon->entries, entry);
    unsigned number = polygon->entries->len;
    entry->element = element;
    entry->group = xml_attribute(element, "group") ?: "";
    if (!pattern_matches("\\A([\\w+-][\\w.+-]{0,59})?\\z", PATTERN_UNICODE, entry->group)) {
        return xml_error(element, error,
                         "a group's name must be letters, digits and _ . + -, not \"%.60s\"",
                         entry->group);
    }
    Test *test = name_test(entry, number);
    entry->test = test;
    test->input_path = fill_pattern(polygon, "input-path-pattern", number, error);
    if (!test->input_path) {
        return false;
    }
    test->answer_path = fill_pattern(polygon, "answer-path-pattern", number, error);
    if (!test->answer_path) {
        return false;
    }
    if (!xml_number(element, "points", PACKAGE_POINTS, &entry->points, error)) {
        return false;
    }
    return set_flags(polygon, entry, error) && add_recipe_if_missing(polygon, entry, error);
}

/* The oldest packages give only the count. */
static bool count_tests(const PolygonPackage *polygon, size_t listed, double *count, GError **error)
{
    const XmlElement *stated = xml_first(polygon->testset, "test-count");
    *count = listed;
    if (!stated) {
        if (listed < TEST_COUNT.least || listed > TEST_COUNT.most) {
            return xml_error(polygon->testset, error, "there must be from 1 to %.0f tests, not %zu",
                             TEST_COUNT.most, listed);
        }
        return true;
    }
    if (!xml_number(stated, NULL, TEST_COUNT, count, error)) {
        return false;
    }
    if (listed > 0 && listed != *count) {
        return xml_error(stated, error, "test-count is %g, but <tests> lists %zu", *count, listed);
    }
    return true;
}

bool polygon_tests_load(PolygonPackage *polygon, GError **error)
{
    Problem *problem = polygon->loading->problem;
    g_autoptr(GPtrArray) listed = xml_all(polygon->testset, "tests/test");
    double count = 0;
    if (!count_tests(polygon, listed->len, &count, error)) {
        return false;
    }
    for (size_t index = 0; index < (size_t)count; index++) {
        if (!read_entry(polygon, listed->len ? listed->pdata[index] : polygon->testset, error)) {
            return false;
        }
    }
    if (!problem->data_folder) {
        problem->data_folder = g_strdup(problem->folder);
    }
    return true;
}
