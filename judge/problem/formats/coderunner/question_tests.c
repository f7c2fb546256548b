#include "problem/formats/coderunner/question_tests.h"

#include "language/lexer/tokens.h"
#include "problem/formats/loading.h"

enum { MAX_TESTS = 1000 };

#define PRECHECK_SELECTED "3"
#define PRECHECK_ONLY "1"

static const Range MARK_RANGE = {1e-6, 1e6, "a mark"};

typedef struct {
    Problem *problem;
    const XmlElement *question;
    const QuestionType *type;
    GPtrArray *cases;   /* of XmlElement: those that count */
    bool are_combined;  /* CodeRunner would run them in one process */
    bool rest_may_hide; /* an earlier test hides the later ones if it fails */
} TestReader;

static GPtrArray *list_cases(const XmlElement *question)
{
    GPtrArray *cases = xml_all(question, "testcases/testcase");
    bool selects = strcmp(xml_field(question, "precheck"), PRECHECK_SELECTED) == 0;
    for (size_t index = cases->len; selects && index-- > 0;) {
        if (xml_attribute_is(cases->pdata[index], "testtype", PRECHECK_ONLY)) {
            g_ptr_array_remove_index(cases, index);
        }
    }
    return cases;
}

static bool any_has_input(const GPtrArray *cases)
{
    for (size_t index = 0; index < cases->len; index++) {
        if (*xml_exact_field(cases->pdata[index], "stdin/text")) {
            return true;
        }
    }
    return false;
}

/* The judge shows a test's data when it fails, so that is the case that decides. */
static bool read_display(TestReader *reader, const XmlElement *element, Test *test, GError **error)
{
    static const char *const SHOWN[] = {"", "SHOW", "HIDE_IF_SUCCEED", NULL};
    static const char *const SECRET[] = {"HIDE", "HIDE_IF_FAIL", NULL};
    const char *display = xml_field(element, "display/text");
    if (!g_strv_contains(SHOWN, display) && !g_strv_contains(SECRET, display)) {
        return xml_error(element, error,
                         "display must be SHOW, HIDE, HIDE_IF_FAIL or HIDE_IF_SUCCEED, not "
                         "\"%.40s\"",
                         display);
    }
    bool is_hidden = g_strv_contains(SECRET, display) || xml_attribute_is(element, "hidden", "1");
    test->is_sample = xml_attribute_is(element, "useasexample", "1");
    test->full_feedback = test->is_sample || (!is_hidden && !reader->rest_may_hide);
    reader->rest_may_hide |= xml_attribute_is(element, "hiderestiffail", "1");
    return true;
}

static bool read_snippet(const TestReader *reader, const XmlElement *element, Test *test,
                         GError **error)
{
    const char *code = xml_exact_field(element, "testcode/text");
    const char *extra = reader->type->runs_extra ? xml_field(element, "extra/text") : "";
    if (strlen(code) + strlen(extra) > MAX_SNIPPET_BYTES) {
        return xml_error(element, error, "the test's code is longer than the limit of %d KiB",
                         MAX_SNIPPET_BYTES / 1024);
    }
    /* In one process, what the top level prints comes before the first test's output. */
    test->snippet = (Snippet){
        .code = g_strchomp(g_strdup(code)),
        .setup = *extra ? g_strdup(extra) : NULL,
        .is_shown = test->full_feedback,
        .counts_loading = !reader->are_combined || test->index == 0,
        .may_exit = !reader->are_combined || test->index + 1 == reader->cases->len,
    };
    return true;
}

static bool read_grader(const TestReader *reader, const XmlElement *element, const char *expected,
                        Test *test, GError **error)
{
    const char *grader = xml_field(reader->question, "grader");
    compare_options_parse(&test->compare, NULL, NULL);
    test->compare.case_sensitive = test->compare.space_change_sensitive = true;
    if (g_ascii_strcasecmp(grader, "RegexGrader") != 0) {
        bool is_near = g_ascii_strcasecmp(grader, "NearEqualityGrader") == 0;
        test->compare.equality = is_near ? EQUALITY_NEAR : EQUALITY_TRIMMED;
        return true;
    }
    test->rule.regex = g_new0(char *, 2);
    test->rule.regex[0] = g_strchomp(g_strconcat("(?s)", expected, NULL));
    g_autoptr(GError) cause = NULL;
    g_autoptr(Pattern) pattern = pattern_compile_timed(test->rule.regex[0], true, &cause);
    return pattern || xml_error(element, error, "%s", cause->message);
}

static char *put_file(Bundle *files, const Test *test, const char *suffix, const char *text)
{
    char *path = g_strconcat("tests/", test->name, suffix, NULL);
    g_autoptr(GBytes) content = loading_end_line(text);
    bundle_put(files, path, content);
    return path;
}

static bool add_test(TestReader *reader, const XmlElement *element, Bundle *files, GError **error)
{
    Problem *problem = reader->problem;
    g_autofree char *name = g_strdup_printf("%u", problem->tests->len + 1);
    Test *test = test_new(name);
    problem_add_test(problem, problem->root, test);
    const char *field = xml_first(element, "output") ? "output/text" : "expected/text";
    const char *expected = xml_exact_field(element, field);
    test->input_path = put_file(files, test, ".in", xml_exact_field(element, "stdin/text"));
    test->answer_path = put_file(files, test, ".ans", expected);
    test->points = 1;
    return xml_number(element, "mark", MARK_RANGE, &test->points, error) &&
           read_display(reader, element, test, error) &&
           read_grader(reader, element, expected, test, error) &&
           (!reader->type->runs_code || read_snippet(reader, element, test, error));
}

/* Adds the words of `code` to `defined` or to `used`. Members and keyword arguments are neither. */
static void sort_names(const char *code, Syntax syntax, GHashTable *defined, GHashTable *used)
{
    g_autoptr(Tokens) tokens = tokens_read(code, strlen(code), syntax);
    for (size_t index = 0; index < tokens->count; index++) {
        if (!tokens_is_word(tokens, index) || tokens_is(tokens, index - 1, ".")) {
            continue;
        }
        bool is_assigned = tokens_is(tokens, index + 1, "=") && !tokens_is(tokens, index + 2, "=");
        if (is_assigned && tokens_is(tokens, index - 1, "( ,")) {
            continue;
        }
        bool is_declared =
            tokens_is(tokens, index - 1, "def class import as for lambda function let const var");
        g_hash_table_add(is_assigned || is_declared ? defined : used, tokens_text(tokens, index));
    }
}

/* Each test starts afresh here. Where there is an answer, running that finds any such need. */
static bool check_independent(const TestReader *reader, GError **error)
{
    Syntax syntax = tokens_syntax_of(reader->type->source_name);
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < reader->cases->len; index++) {
        g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        sort_names(problem_test(reader->problem, index)->snippet.code, syntax, own, used);
        g_autoptr(GList) used_names = g_hash_table_get_keys(used);
        for (const GList *name = used_names; name; name = name->next) {
            if (g_hash_table_contains(defined, name->data) &&
                !g_hash_table_contains(own, name->data)) {
                return xml_error(reader->cases->pdata[index], error,
                                 "test %zu uses %s from an earlier test, but here each test starts "
                                 "afresh; define it in this one too",
                                 index + 1, (const char *)name->data);
            }
        }
        g_autoptr(GList) own_names = g_hash_table_get_keys(own);
        for (const GList *name = own_names; name; name = name->next) {
            g_hash_table_add(defined, g_strdup(name->data));
        }
    }
    return true;
}

/* The tests' marks are shares of the question's. */
static bool set_scoring(Problem *problem, const XmlElement *question, GError **error)
{
    const XmlElement *stated = xml_first(question, "defaultgrade");
    double grade = 1;
    if (stated && !xml_number(stated, NULL, (Range){0, 1e6, "a mark"}, &grade, error)) {
        return false;
    }
    double sum = 0;
    for (size_t index = 0; index < problem->tests->len; index++) {
        sum += problem_test(problem, index)->points;
    }
    for (size_t index = 0; index < problem->tests->len; index++) {
        problem_test(problem, index)->points *= grade / sum;
    }
    bool is_partial = strcmp(xml_field(question, "allornothing"), "0") == 0;
    Scoring *scoring = &problem->root->scoring;
    *scoring = (Scoring){
        .score_rule = is_partial ? SCORE_SUM : SCORE_ALL_OR_NOTHING,
        .stops_at_crash = true,
        .max_score = grade,
        .required = scoring->required,
    };
    problem->is_scored = true;
    problem->course.has_marks = is_partial;
    return true;
}

bool question_tests_add(Problem *problem, const XmlElement *question, const QuestionType *type,
                        const Bundle *data_files, Bundle *files, GError **error)
{
    g_autoptr(GPtrArray) cases = list_cases(question);
    if (cases->len == 0 || cases->len > MAX_TESTS) {
        return xml_error(question, error, "a question must have from 1 to %d tests, not %u",
                         MAX_TESTS, cases->len);
    }
    TestReader reader = {problem, question, type, cases,
                         .are_combined = type->combines_tests && !any_has_input(cases)};
    for (size_t index = 0; index < cases->len; index++) {
        if (!add_test(&reader, cases->pdata[index], files, error)) {
            return false;
        }
        bundle_put_all(problem_test(problem, index)->files, data_files);
    }
    bool has_answer = *xml_field(question, "answer");
    if (reader.are_combined && type->shares_names && !has_answer &&
        !check_independent(&reader, error)) {
        return false;
    }
    return set_scoring(problem, question, error);
}
