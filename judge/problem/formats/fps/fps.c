#include "problem/formats/fps/fps.h"

#include "base/file.h"
#include "problem/formats/comparisons/comparisons.h"
#include "problem/formats/fps/fps_statement.h"
#include "problem/formats/kattis/validators.h"
#include "problem/formats/limit_ranges.h"
#include "problem/formats/lone_source.h"
#include "problem/formats/package_parts.h"
#include "problem/formats/xml_bank.h"

#define SOLUTIONS_FOLDER "solutions"
#define CHECKER_STEM "checker"

static const struct {
    const char *name;
    const char *extension;
} LANGUAGES[] = {
    {"C", "c"},       {"C++", "cpp"}, {"Clang", "c"},       {"Clang++", "cpp"}, {"Java", "java"},
    {"Python", "py"}, {"Go", "go"},   {"JavaScript", "js"}, {"Pascal", "pas"},  {"C#", "cs"},
};

/* Each decides verdicts. */
static const struct {
    const char *element;
    const char *meaning;
} UNSUPPORTED[] = {
    {"prepend", "puts code before each submission"},
    {"append", "puts code after each submission"},
    {"interactor", "makes the problem interactive"},
};

static const char *extension_of(const XmlElement *code)
{
    for (size_t index = 0; index < G_N_ELEMENTS(LANGUAGES); index++) {
        if (xml_attribute_is(code, "language", LANGUAGES[index].name)) {
            return LANGUAGES[index].extension;
        }
    }
    return NULL;
}

/* The first element of that name that is not empty, or NULL. */
static const XmlElement *find_filled(const XmlElement *item, const char *name)
{
    g_autoptr(GPtrArray) elements = xml_all(item, name);
    for (size_t index = 0; index < elements->len; index++) {
        const XmlElement *element = elements->pdata[index];
        if (element->text->len > 0) {
            return element;
        }
    }
    return NULL;
}

static bool check_supported(const XmlElement *item, GError **error)
{
    for (size_t index = 0; index < G_N_ELEMENTS(UNSUPPORTED); index++) {
        const XmlElement *element = find_filled(item, UNSUPPORTED[index].element);
        if (element) {
            return xml_error(element, error, "<%s> %s, which the judge cannot honour",
                             element->name, UNSUPPORTED[index].meaning);
        }
    }
    return true;
}

/* `units` are the usual one, which is the range's, and one that is `scale` times smaller. */
static bool read_limit(const XmlElement *item, const char *name, const char *const *units,
                       double scale, Range range, double *limit, GError **error)
{
    const XmlElement *element = xml_require(item, name, error);
    int unit = 0;
    if (!element || !xml_choice(element, "unit", units, &unit, error)) {
        return false;
    }
    scale = unit == 0 ? 1 : scale;
    range = (Range){range.least * scale, range.most * scale, "a number"};
    if (!xml_number(element, NULL, range, limit, error)) {
        return false;
    }
    *limit /= scale;
    return true;
}

static bool read_limits(ProblemLimits *limits, const XmlElement *item, GError **error)
{
    limits->output_mib = PACKAGE_OUTPUT_MIB;
    return read_limit(item, "time_limit", (const char *const[]){"s", "ms", NULL}, 1000,
                      TIME_LIMIT_RANGE, &limits->seconds, error) &&
           read_limit(item, "memory_limit", (const char *const[]){"mb", "kb", NULL}, 1024,
                      MEMORY_LIMIT_RANGE, &limits->memory_mib, error);
}

static void add_test(Problem *problem, Group *group, const char *input, const char *answer,
                     Bundle *files)
{
    g_autofree char *name = g_strdup_printf("%s/%02u", group->name, group->members->len + 1);
    Test *test = test_new(name);
    compare_options_parse(&test->compare, NULL, NULL);
    group->scoring.validator_score = VALIDATOR_SCORE_FORBIDDEN; /* a part must not pass for all */
    test->is_sample = loading_is_sample(name);
    test->input_path = g_strconcat("tests/", name, ".in", NULL);
    test->answer_path = g_strconcat("tests/", name, ".ans", NULL);
    bundle_put_text(files, test->input_path, input);
    bundle_put_text(files, test->answer_path, answer);
    problem_add_test(problem, group, test);
}

/* Inputs and outputs are paired by name where both have one, and otherwise by their order. */
static const XmlElement *find_output(const GPtrArray *outputs, const XmlElement *input,
                                     size_t place)
{
    const char *name = xml_attribute(input, "name");
    for (size_t index = 0; name && index < outputs->len; index++) {
        if (xml_attribute_is(outputs->pdata[index], "name", name)) {
            return outputs->pdata[index];
        }
    }
    const XmlElement *output = outputs->pdata[place];
    return name && xml_attribute(output, "name") ? NULL : output;
}

static bool add_secret_tests(Problem *problem, const XmlElement *item, Bundle *files,
                             GError **error)
{
    g_autoptr(GPtrArray) inputs = xml_all(item, "test_input");
    g_autoptr(GPtrArray) outputs = xml_all(item, "test_output");
    if (inputs->len != outputs->len) {
        return xml_error(item, error, "there are %u of <test_input>, but %u of <test_output>",
                         inputs->len, outputs->len);
    }
    if (inputs->len == 0) {
        return true;
    }
    Group *group = problem_add_group(problem, problem->root, "secret");
    for (size_t index = 0; index < inputs->len; index++) {
        const XmlElement *input = inputs->pdata[index];
        const XmlElement *output = find_output(outputs, input, index);
        if (!output) {
            return xml_error(input, error, "no <test_output> has this test's name");
        }
        add_test(problem, group, input->exact_text, output->exact_text, files);
    }
    return true;
}

static bool add_tests(Problem *problem, const XmlElement *item, Bundle *files, GError **error)
{
    const XmlElement *remote = find_filled(item, "remote_oj");
    if (remote && !xml_first(item, "test_input")) {
        return xml_error(remote, error,
                         "its tests are kept by another site, \"%.40s\", and are not in this file",
                         remote->text->str);
    }
    /* Without an input, HUSTOJ only shows the sample. */
    const char *sample = xml_exact_field(item, "sample_input");
    if (*sample) {
        add_test(problem, problem_add_group(problem, problem->root, "sample"), sample,
                 xml_exact_field(item, "sample_output"), files);
    }
    if (!add_secret_tests(problem, item, files, error)) {
        return false;
    }
    return problem->tests->len > 0 || xml_error(item, error, "this problem has no tests");
}

/* Returns the names that they get in `folder`. */
static GStrv put_sources(Problem *problem, const XmlElement *item, const char *kind,
                         const char *folder, Bundle *files)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GPtrArray) sources = xml_all(item, kind);
    for (size_t index = 0; index < sources->len; index++) {
        const XmlElement *source = sources->pdata[index];
        const char *extension = extension_of(source);
        if (extension && source->text->len > 0) {
            g_autofree char *name = g_strdup_printf("%s_%zu.%s", kind, index + 1, extension);
            g_autofree char *path = g_build_filename(folder, name, NULL);
            bundle_put_text(files, path, source->exact_text);
            g_strv_builder_add(names, name);
        } else if (source->text->len > 0) {
            g_ptr_array_add(problem->unchecked,
                            g_strdup_printf("the %s in %.40s is left out", kind,
                                            xml_attribute(source, "language") ?: "no language"));
        }
    }
    return g_strv_builder_end(names);
}

/* One that lies beside the XML file, if it does. */
static bool put_file_beside(const XmlElement *item, const char *name, Bundle *files, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(item->file);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!file_is_regular(path)) {
        return true;
    }
    g_autoptr(GBytes) content = file_read(path, NODE_MAX_BYTES, error);
    if (content) {
        bundle_put(files, name, content);
    }
    return content != NULL;
}

static bool put_checker(const XmlElement *item, Bundle *files, GError **error)
{
    const XmlElement *checker = find_filled(item, "tpj") ?: find_filled(item, "spj");
    if (!checker) {
        return true;
    }
    const char *extension = extension_of(checker);
    if (g_strcmp0(extension, "c") != 0 && g_strcmp0(extension, "cpp") != 0) {
        return xml_error(checker, error, "the judge can honour <%s> only in C or C++, not in %.40s",
                         checker->name, xml_attribute(checker, "language") ?: "no language");
    }
    g_autofree char *name = g_strconcat(CHECKER_STEM ".", extension, NULL);
    bundle_put_text(files, name, checker->exact_text);
    return put_file_beside(item, "testlib.h", files, error);
}

static bool read_checker(Loading *loading, const XmlElement *item, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *path =
        package_parts_find_source(loading, (const char *const[]){CHECKER_STEM, NULL});
    if (!path) {
        comparisons_apply(problem, "spacing");
        return true;
    }
    Protocol protocol = find_filled(item, "tpj") ? PROTOCOL_TESTLIB : PROTOCOL_HUSTOJ;
    return lone_source_add_checker(problem, path, protocol, error);
}

static void add_examples(Loading *loading, char *const *names)
{
    Problem *problem = loading->problem;
    problem->examples_folder = loading_path(loading, SOLUTIONS_FOLDER);
    for (char *const *name = names; *name; name++) {
        g_autofree char *path = g_build_filename(problem->examples_folder, *name, NULL);
        package_parts_add_accepted(problem, *name, path);
    }
}

bool fps_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_auto(XmlBank) bank = {0};
    if (!xml_bank_read(&bank, &FPS_BANK, problem->folder, error)) {
        return false;
    }
    const XmlElement *item = xml_bank_choose(&bank, error);
    if (!item || !check_supported(item, error) || !read_limits(&problem->limits, item, error)) {
        return false;
    }
    g_autoptr(Bundle) files = bundle_new();
    if (file_is_folder(problem->folder) && (!package_parts_read_own_settings(loading, error) ||
                                            !put_file_beside(item, "judge.yaml", files, error) ||
                                            !validators_load_for_input(loading, error))) {
        return false;
    }
    if (!add_tests(problem, item, files, error) || !put_checker(item, files, error)) {
        return false;
    }
    fps_statement_put(item, files);
    g_auto(GStrv) solutions = put_sources(problem, item, "solution", SOLUTIONS_FOLDER, files);
    problem->course.starter = problem->course.starter ?: bundle_new();
    g_strfreev(put_sources(problem, item, "template", "", problem->course.starter));
    if (!xml_bank_store(&bank, item, problem, files, error)) {
        return false;
    }
    add_examples(loading, solutions);
    return read_checker(loading, item, error);
}
