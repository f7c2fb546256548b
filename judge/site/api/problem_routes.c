/* The pages' routes for a problem: its statement, attachments and editorial. */
#include "base/json.h"
#include "site/api/routes.h"
#include "site/clock.h"
#include "site/contest_problems.h"

static bool shows_editorials(const HttpRequest *request)
{
    return account_is_host(request->viewer) || clock_shows_solutions(request->state);
}

static const ContestProblem *find_problem(const HttpRequest *request, GError **error)
{
    return contest_problems_find_for(request->state, request->viewer, request->captures[0], error);
}

static json_t *get_problem(HttpRequest *request, GError **error)
{
    const ContestProblem *contest_problem = find_problem(request, error);
    if (!contest_problem) {
        return NULL;
    }
    const PublicProblem *public_problem = contest_problem->version->public_problem;
    json_t *view = json_pack("{ss ss so sO?}", "id", contest_problem->config->id, "label",
                             contest_problem->config->label, "name",
                             json_from_text(contest_problems_name(contest_problem)), "editorial",
                             shows_editorials(request) ? public_problem->editorial : NULL);
    json_object_update_missing(view, public_problem->page);
    return view;
}

/* With NULL for `files`, every name is refused as if it were absent. */
static json_t *reply_one_of(HttpRequest *request, const Bundle *files, GError **error)
{
    const BundleFile *file = files ? bundle_find(files, request->captures[1]) : NULL;
    if (!file) {
        refusal_set(error, REFUSED_NOT_FOUND, "there is no such file");
        return NULL;
    }
    return reply_file(request, file->content, file->name);
}

static json_t *get_statement_file(HttpRequest *request, GError **error)
{
    const ContestProblem *contest_problem = find_problem(request, error);
    if (!contest_problem) {
        return NULL;
    }
    return reply_one_of(request, contest_problem->version->public_problem->files, error);
}

static json_t *get_attachment(HttpRequest *request, GError **error)
{
    const ContestProblem *contest_problem = find_problem(request, error);
    if (!contest_problem) {
        return NULL;
    }
    return reply_one_of(request, contest_problem->version->public_problem->attachments, error);
}

static json_t *get_editorial_file(HttpRequest *request, GError **error)
{
    const ContestProblem *contest_problem = find_problem(request, error);
    if (!contest_problem) {
        return NULL;
    }
    const Bundle *files = contest_problem->version->public_problem->editorial_files;
    return reply_one_of(request, shows_editorials(request) ? files : NULL, error);
}

const Route PROBLEM_ROUTES[] = {
    {"GET", "/ui/problems/*", get_problem, FOR_ANYONE, false},
    {"GET", "/ui/problems/*/files/**", get_statement_file, FOR_ANYONE, false},
    {"GET", "/ui/problems/*/attachments/**", get_attachment, FOR_ANYONE, false},
    {"GET", "/ui/problems/*/editorial/**", get_editorial_file, FOR_ANYONE, false},
    {0},
};
