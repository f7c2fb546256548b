#include "problem/formats/dmoj/dmoj_checker.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "base/yaml/setting.h"
#include "base/yaml/yaml_writer.h"
#include "problem/formats/comparisons/comparisons.h"
#include "problem/formats/dmoj/dmoj_programs.h"

FILE_EMBED(PYTHON_CHECKER, "judge/problem/formats/dmoj/harnesses/python_checker.py");

/* What a module may ask DMOJ for, and the judge does not have. */
#define UNSUPPORTED_IN_MODULE                                                                \
    "\\b(submission_source|submission_language|execution_time|problem_id|run_on_error|"      \
    "dmoj\\.(?!result\\b|error\\b|utils\\.unicode\\b)[\\w.]+)\\b|kwargs\\W+(get\\W+)?(case|" \
    "result)\\b"

static const struct {
    const char *name;
    const char *flags; /* for comparisons.h */
    const char *keys;  /* of its `args` */
} BUILT_IN[] = {
    {"standard", "words_by_line", ""},
    {"identical", "identical", "pe_allowed"},
    {"easy", "characters", ""},
    {"rstripped", "trimmed_lines", "filter_new_line"},
    {"sorted", "sorted_lines", "split_on"},
    {"unordered", "sorted_words", ""},
    {"floats", "numbers", "precision error_mode"},
    {"floatsabs", "numbers absolute", "precision"},
    {"floatsrel", "numbers relative", "precision"},
};

static char *vary_flags(const char *flags, const Node *arguments, GError **error)
{
    static const char *const SPLITS[] = {"lines", "whitespace", NULL};
    static const char *const MODES[] = {"default", "absolute", "relative", NULL};
    bool skips_empty = false;
    int split = 0;
    int mode = 0;
    unsigned digits = 6;
    if (!setting_flag(arguments, "filter_new_line", &skips_empty, error) ||
        !setting_choice(arguments, "split_on", SPLITS, &split, error) ||
        !setting_choice(arguments, "error_mode", MODES, &mode, error) ||
        !setting_count(arguments, "precision", (Range){0, 300, "a number"}, &digits, error)) {
        return NULL;
    }
    if (strcmp(flags, "numbers") == 0) {
        return g_strdup_printf("numbers %s %u", MODES[mode], digits);
    }
    if (g_str_has_prefix(flags, "numbers")) {
        return g_strdup_printf("%s %u", flags, digits);
    }
    if (skips_empty) {
        return g_strdup("trimmed_filled_lines");
    }
    return g_strdup(split == 1 ? "sorted_words" : flags);
}

static bool set_built_in_flags(const Node *checker, const char *name, Test *test, GError **error)
{
    const Node *arguments = node_get(checker, "args");
    for (size_t index = 0; index < G_N_ELEMENTS(BUILT_IN); index++) {
        if (strcmp(name, BUILT_IN[index].name) != 0) {
            continue;
        }
        if (!dmoj_package_check_keys(arguments, BUILT_IN[index].keys, NULL, error)) {
            return false;
        }
        g_autofree char *flags = vary_flags(BUILT_IN[index].flags, arguments, error);
        test->validator_flags = flags ? setting_split(flags) : NULL;
        return flags != NULL;
    }
    return node_error(checker, error, "the judge cannot honour the checker %.40s", name);
}

static char *read_module(const char *path, GError **error)
{
    g_autoptr(GBytes) saved = file_read(path, NODE_MAX_BYTES, error);
    g_autoptr(GBytes) clean = saved ? saved_text_clean_utf8(path, saved, error) : NULL;
    if (!clean) {
        return NULL;
    }
    g_autofree char *text = g_strndup(g_bytes_get_data(clean, NULL) ?: "", g_bytes_get_size(clean));
    g_autoptr(Pattern) unsupported = pattern_compile(UNSUPPORTED_IN_MODULE, 0, NULL);
    g_autoptr(PatternMatch) match = pattern_find(unsupported, text, -1);
    if (match) {
        g_autofree char *name = pattern_match_group(match, 0);
        error_input(error, "%s: uses %s, which the judge cannot honour", path, name);
        return NULL;
    }
    return g_steal_pointer(&text);
}

/* As a Python literal. A list begins with "list", and ["plain", TEXT] was written unquoted. */
static json_t *describe_argument(const Node *node)
{
    if (node->kind == NODE_TEXT) {
        return node->is_quoted ? json_string(node->text) : json_pack("[ss]", "plain", node->text);
    }
    if (node->kind == NODE_NULL) {
        return json_pack("[ss]", "plain", "null");
    }
    json_t *items = node->kind == NODE_MAP ? json_object() : json_pack("[s]", "list");
    for (size_t index = 0; index < node_length(node); index++) {
        json_t *item = describe_argument(node_item(node, index));
        if (node->kind == NODE_MAP) {
            json_object_set_new(items, node_key(node, index), item);
        } else {
            json_array_append_new(items, item);
        }
    }
    return items;
}

/* One source, which has the module and its arguments as a literal. */
static Tool *wrap_module(const DmojPackage *dmoj, const Node *checker, const Node *name,
                         GError **error)
{
    g_autofree char *path = dmoj_package_file(dmoj, name, error);
    g_autofree char *text = path ? read_module(path, error) : NULL;
    if (!text) {
        return NULL;
    }
    if (node_get(dmoj->root, "pretest_test_cases") &&
        pattern_matches("\\b(case_position|batch)\\b", 0, text)) {
        node_error(name, error, "with pretests, the judge cannot give it case_position or batch");
        return NULL;
    }
    const Node *arguments = node_get(checker, "args");
    json_auto_t *call = json_pack("[ssoi]", name->text, text,
                                  arguments ? describe_argument(arguments) : json_object(),
                                  dmoj->loading->problem->exact_bytes);
    g_autofree char *literal = json_dumps(call, 0);
    g_autofree char *source = g_strconcat(PYTHON_CHECKER, "\n\nmain(*", literal, ")\n", NULL);
    g_autoptr(Bundle) files = bundle_new();
    g_autofree char *file_name = g_path_get_basename(path);
    bundle_put_text(files, file_name, source);
    return tool_new(path, files);
}

/* Only what the module speaks of, so that equal tests stay equal. */
static GStrv make_module_flags(const Tool *tool, unsigned batch_number, const Test *test)
{
    GBytes *source = bundle_file(tool->files, 0)->content;
    size_t skipped = strlen(PYTHON_CHECKER);
    const char *module = (const char *)g_bytes_get_data(source, NULL) + skipped;
    gssize size = (gssize)(g_bytes_get_size(source) - skipped);
    g_autofree char *flags = g_strdup_printf(
        "%.15g %zu %u", test->points, g_strstr_len(module, size, "case_position") ? test->index : 0,
        g_strstr_len(module, size, "batch") ? batch_number : 0);
    return setting_split(flags);
}

static bool are_same(const Node *one, const Node *other)
{
    json_auto_t *first = yaml_writer_node(one);
    json_auto_t *second = yaml_writer_node(other);
    return one == other || json_equal(first, second);
}

static bool add_tool(DmojPackage *dmoj, const Node *program, const Node *name, GError **error)
{
    Problem *problem = dmoj->loading->problem;
    if (problem->checkers->len > 0) {
        return program == dmoj->checker || are_same(program, dmoj->checker) ||
               node_error(program ?: dmoj->checker, error,
                          "the judge cannot honour a checker that only some of the tests have");
    }
    Tool *tool = NULL;
    if (!program) {
        tool = comparisons_tool(problem);
    } else if (strcmp(name->text, "bridged") == 0) {
        tool = dmoj_programs_read_bridged(dmoj, node_get(program, "args") ?: program, error);
    } else {
        tool = wrap_module(dmoj, program, name, error);
    }
    if (tool) {
        dmoj->checker = program;
        g_ptr_array_add(problem->checkers, tool);
    }
    return tool != NULL;
}

static void set_full_award(const Tool *tool, Test *test)
{
    if (tool->protocol == PROTOCOL_DMOJ_TESTLIB) {
        test->full_award = test->points > 0 ? test->points : 1;
    }
}

bool dmoj_checker_apply(DmojPackage *dmoj, DmojCase settings, unsigned batch_number, Test *test,
                        GError **error)
{
    Problem *problem = dmoj->loading->problem;
    if (problem->interactor) {
        set_full_award(problem->interactor, test);
        return true;
    }
    const Node *checker = node_get(dmoj_package_map_with(settings, "checker"), "checker");
    const Node *name = checker && !checker->text ? node_get(checker, "name") : checker;
    if (checker && (!name || !name->text)) {
        return node_mismatch(checker, "checker", "a name, or a map with a name", error);
    }
    const char *text = name ? name->text : "standard";
    bool is_module = strchr(text, '.') != NULL;
    bool is_program = is_module || strcmp(text, "bridged") == 0;
    if (!dmoj_package_check_keys(checker, "name args", NULL, error) ||
        !add_tool(dmoj, is_program ? checker : NULL, name, error)) {
        return false;
    }
    if (!is_program) {
        return set_built_in_flags(checker, text, test, error);
    }
    const Tool *tool = problem->checkers->pdata[0];
    set_full_award(tool, test);
    test->validator_flags = is_module ? make_module_flags(tool, batch_number, test) : NULL;
    return true;
}
