#include "authoring/export/kattis/export_domjudge.h"

#include "authoring/export/statement_page.h"
#include "engine/picture_renderer.h"
#include "problem/formats/program_files.h"
#include "problem/statement/statement.h"

static const char *find_scoring_obstacle(const KattisPackage *package)
{
    const Problem *problem = package->problem;
    if (problem->grader) {
        return "DOMjudge runs no grader";
    }
    if (problem->is_scored &&
        (kattis_package_validator_mentions(package, "score.txt") ||
         kattis_package_validator_mentions(package, "score_multiplier.txt"))) {
        return "its validator gives scores, and DOMjudge would count any of them as solved";
    }
    for (size_t index = 0; index < problem->groups->len && !problem->is_scored; index++) {
        const Scoring *scoring = &((const Group *)problem->groups->pdata[index])->scoring;
        if (scoring->accepts_if_any || scoring->verdict_ignored ||
            scoring->verdict_rule == VERDICT_RULE_ALWAYS_ACCEPT) {
            return "it forgives some failures, and DOMjudge forgives none";
        }
    }
    return NULL;
}

bool export_domjudge_check(KattisPackage *package, GError **error)
{
    Problem *problem = package->problem;
    const char *obstacle = find_scoring_obstacle(package);
    if (g_hash_table_size(problem->included) > 0) {
        obstacle = "DOMjudge adds no files to submissions";
    }
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (test_has_arguments_or_files(problem_test(problem, index))) {
            obstacle = "DOMjudge gives a test no arguments or files";
        }
    }
    if (obstacle) {
        return kattis_package_refuse(package, error, "%s", obstacle);
    }
    if (problem->is_scored) {
        problem_warn(problem, "its scores are left out: in DOMjudge, a submission must pass every "
                              "test in full");
    }
    return true;
}

/* DOMjudge puts all the files in one folder, and without a script builds just one of them. */
bool export_domjudge_check_validator(const KattisPackage *package, GError **error)
{
    const Problem *problem = package->problem;
    const Tool *tool = problem->interactor ?: problem_first_checker(problem);
    size_t sources = 0;
    bool is_known = false;
    for (size_t index = 0; tool && index < tool->files->len; index++) {
        const char *name = bundle_file(tool->files, index)->name;
        if (strchr(name, '/')) {
            return kattis_package_refuse(package, error, "%s has a subfolder, which DOMjudge drops",
                                         tool->path);
        }
        if (!program_files_is_header(name) && !program_files_is_not_source(name)) {
            sources++;
            is_known = pattern_matches("\\.(c|cpp|cc|C|java|py)\\z", 0, name);
        }
    }
    if (!tool || bundle_find(tool->files, "build") || bundle_find(tool->files, "run") ||
        (sources == 1 && is_known)) {
        return true;
    }
    return kattis_package_refuse(package, error,
                                 "DOMjudge builds only one source in C, C++, Java or Python by "
                                 "itself; give %s a build script",
                                 tool->path);
}

/* One in HTML that could not be read, for its encoding or its size, is copied as it is. */
static bool add_own_html(KattisPackage *package, GError **error)
{
    g_autoptr(Bundle) files = statement_read_files(package->problem, error);
    if (!files) {
        return false;
    }
    const BundleFile *file =
        bundle_find(files, "problem.html") ?: bundle_find(files, "problem.en.html");
    if (file) {
        archive_writer_add(package->files, "problem.html", file->content);
    } else {
        problem_warn(package->problem, "it has no statement; write statement/problem.en.md");
    }
    return true;
}

bool export_domjudge_add_statement(KattisPackage *package, GError **error)
{
    PictureRenderer renderer = picture_renderer_of(package->engine);
    g_autoptr(StatementHtml) document = statement_html_read(package->problem, &renderer, error);
    if (!document) {
        return false;
    }
    g_autofree char *title = statement_html_choose_title(package->problem, document);
    json_object_set_new(package->titles, "en", json_string(title));
    if (document->pdf) {
        archive_writer_add(package->files, "problem.pdf",
                           bundle_find(document->files, document->pdf)->content);
        return true;
    }
    if (!document->html) {
        return add_own_html(package, error);
    }
    statement_html_warn_of_losses(document, package->problem);
    g_autofree char *page = statement_page_make(package->problem, document, title, error);
    if (page) {
        archive_writer_add_text(package->files, "problem.html", page);
    }
    return page != NULL;
}
