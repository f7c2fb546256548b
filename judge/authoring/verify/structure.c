#include "authoring/verify/structure.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "engine/picture_renderer.h"
#include "problem/formats/kattis/license.h"
#include "problem/statement/statement.h"
#include "problem/statement/statement_html.h"

static void check_license(const Node *metadata, Findings *findings)
{
    const Node *license = node_get(metadata, "license");
    if (!license) {
        return;
    }
    bool has_owner = node_get(metadata, "rights_owner") || node_get(metadata, "author") ||
                     node_get(metadata, "credits") || node_get(metadata, "source");
    if (!license->text || !g_strv_contains(LICENSES, license->text)) {
        g_autofree char *list = g_strjoinv(", ", (char **)LICENSES);
        findings_add(findings, FINDING_WARNING, "%s:%d: license should be one of %s", license->file,
                     license->line, list);
    } else if (!has_owner && license_needs_owner(license->text)) {
        findings_add(findings, FINDING_WARNING, "%s:%d: this license needs a rights_owner",
                     license->file, license->line);
    }
}

static void check_metadata(const Problem *problem, Findings *findings)
{
    const Node *metadata = problem->metadata;
    if (!file_is_regular(metadata->file)) {
        findings_add(findings, FINDING_WARNING, "%s: is missing", metadata->file);
    }
    for (const char *const *key = problem->format->required_metadata; key && *key; key++) {
        if (!node_get(metadata, *key)) {
            findings_add(findings, FINDING_WARNING, "%s: has no %s", metadata->file, *key);
        }
    }
    check_license(metadata, findings);
}

static bool holds_statement(const Problem *problem, const char *folder)
{
    static const char *const KINDS[] = {"tex", "md", "pdf", "html", "txt", NULL};
    g_autofree char *path = g_build_filename(problem->folder, folder, NULL);
    g_auto(GStrv) names = file_list(path, NULL);
    for (char **name = names; name && *name; name++) {
        if (g_str_has_prefix(*name, "problem.") && g_strv_contains(KINDS, file_extension(*name))) {
            return true;
        }
    }
    return false;
}

/* DOMjudge keeps the statement at the top. */
static void check_statement(const Problem *problem, Findings *findings)
{
    static const char *const KNOWN_FOLDERS[] = {"statement", "problem_statement"};
    const char *own = problem->format->statement_folder;
    if (!own || holds_statement(problem, own) || holds_statement(problem, ".")) {
        return;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(KNOWN_FOLDERS); index++) {
        if (holds_statement(problem, KNOWN_FOLDERS[index])) {
            findings_add(findings, FINDING_WARNING,
                         "%s/%s: this version of the format calls it %s/", problem->folder,
                         KNOWN_FOLDERS[index], own);
            return;
        }
    }
    findings_add(findings, FINDING_WARNING, "%s: has no statement, such as %s/problem.en.%s",
                 problem->folder, own, problem->format->statement_extension);
}

/* With no `folder`, it checks the statement's files wherever they are. */
static void check_text_encoding(const Problem *problem, const char *folder, Findings *findings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) files =
        folder ? statement_read_folder(folder, &error) : statement_read_files(problem, &error);
    if (!files || !statement_check_files(problem, files, &error)) {
        findings_add(findings, FINDING_WARNING, "%s", error->message);
    }
}

static void check_statement_and_editorial_text(const Problem *problem, Findings *findings)
{
    g_autofree char *polygon = statement_polygon_folder(problem);
    g_autofree char *editorial = g_build_filename(problem->folder, "solution", NULL);
    check_text_encoding(problem, polygon, findings);
    if (!polygon) {
        check_text_encoding(problem, editorial, findings);
    }
}

static void check_statement_losses(const Engine *engine, const Problem *problem, Findings *findings)
{
    PictureRenderer renderer = picture_renderer_of(engine);
    g_autoptr(StatementHtml) statement = statement_html_read(problem, &renderer, NULL);
    if (statement) {
        findings_add_all(findings, FINDING_WARNING, statement->losses);
    }
    g_autoptr(StatementHtml) editorial = statement_html_read_editorial(problem, &renderer, NULL);
    if (editorial) {
        findings_add_all(findings, FINDING_WARNING, editorial->losses);
    }
}

/* A file that needs cleaning is opened as a copy in memory, which has no links. */
static bool has_crlf_or_bom(const char *path)
{
    if (!path) {
        return false;
    }
    auto_fd cleaned = saved_text_open(path, NULL);
    struct stat status;
    return cleaned >= 0 && fstat(cleaned, &status) == 0 && status.st_nlink == 0;
}

static void check_secret_tests_exist(const Problem *problem, Findings *findings)
{
    if (!problem_has_secret_tests(problem)) {
        findings_add(findings, FINDING_WARNING, "%s: has no secret tests", problem->folder);
    }
}

static void check_test_names(const Problem *problem, Findings *findings)
{
    g_autoptr(Pattern) valid_name = pattern_compile("\\A\\w[\\w.-]*(/\\w[\\w.-]*)*\\z", 0, NULL);
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (!pattern_is_in(valid_name, test->name, -1)) {
            findings_add(findings, FINDING_WARNING,
                         "%s: a test's name should have only letters, digits, _ . and -",
                         test->input_path);
            return;
        }
    }
}

static void check_line_ends(const Problem *problem, Findings *findings)
{
    if (problem->exact_bytes) {
        return;
    }
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->original != test) {
            continue;
        }
        if (has_crlf_or_bom(test->input_path) || has_crlf_or_bom(test->answer_path)) {
            findings_add(findings, FINDING_WARNING,
                         "the test %s, and perhaps others, has CRLF line ends or a "
                         "byte-order mark, which other judges do not remove",
                         test->name);
            return;
        }
    }
}

static void check_patterns(const Test *test, const GPtrArray *patterns, Blob *content,
                           const char *what, Findings *findings)
{
    g_autoptr(GBytes) text = patterns && content ? blob_read(content, G_MAXSIZE) : NULL;
    for (size_t index = 0; text && index < patterns->len; index++) {
        const Pattern *pattern = patterns->pdata[index];
        g_autoptr(GError) error = NULL;
        bool is_found = false;
        if (!pattern_search(pattern, text, &is_found, &error)) {
            findings_add(findings, FINDING_WARNING, "%s: %s", test->recipe->origin, error->message);
        } else if (!is_found) {
            findings_add(findings, FINDING_WARNING, "%s: the %s of %s does not match \"%s\"",
                         test->recipe->origin, what, test->name,
                         pattern_text(pattern) + strlen(RECIPE_PATTERN_START));
        }
    }
}

static void check_generated_tests_match(const Problem *problem, Findings *findings)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->recipe) {
            check_patterns(test, test->recipe->input_patterns, test->input, "input", findings);
            check_patterns(test, test->recipe->answer_patterns, test->answer, "answer", findings);
        }
    }
}

/* Unit tests are not listed unless the solver passes them. */
static void check_examples(const Problem *problem, Findings *findings)
{
    if (problem->is_output_only || (problem->suite.solver && !problem_runs_programs(problem))) {
        return;
    }
    for (size_t index = 0; index < problem->examples->len; index++) {
        if (example_is_accepted(problem->examples->pdata[index])) {
            return;
        }
    }
    findings_add(findings, FINDING_ERROR,
                 "%s: has no accepted submission, so nothing shows that it "
                 "can be solved; add one under submissions/accepted/",
                 problem->folder);
}

void structure_check(const Engine *engine, const Problem *problem, Findings *findings)
{
    check_examples(problem, findings);
    check_statement_and_editorial_text(problem, findings);
    check_statement_losses(engine, problem, findings);
    check_generated_tests_match(problem, findings);
    if (problem->format->expects_input_validator && problem->input_validators->len == 0 &&
        !problem->description) {
        findings_add(findings, FINDING_WARNING, "%s: has no input validator", problem->folder);
    }
    if (problem->metadata) {
        check_metadata(problem, findings);
        check_statement(problem, findings);
        check_secret_tests_exist(problem, findings);
        check_test_names(problem, findings);
        check_line_ends(problem, findings);
    }
}
