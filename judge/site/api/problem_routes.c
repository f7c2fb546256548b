/* The pages' routes for a problem: its statement, attachments and editorial. */
#include "base/json.h"
#include "site/api/contest_problem.h"
#include "site/api/routes.h"

/* The site's languages that the problem takes, less those that the contest leaves out. */
static json_t *list_languages(const Contest *contest, const PublicProblem *public_problem)
{
    json_t *taken = json_object_get(public_problem->page, "languages");
    json_t *ids = json_array();
    for (size_t place = 0; place < contest->languages->len; place++) {
        const char *id = ((const Language *)contest->languages->pdata[place])->id;
        for (size_t index = 0; index < json_array_size(taken); index++) {
            if (strcmp(json_string_value(json_array_get(taken, index)), id) == 0) {
                json_array_append_new(ids, json_string(id));
            }
        }
    }
    return ids;
}

static bool check_editorial(const HttpRequest *request, bool *is_shown, GError **error)
{
    Disclosure disclosure = DISCLOSE_VERDICTS;
    bool is_known =
        access_problem_disclosure(&request->access, request->captures[0], &disclosure, error);
    *is_shown = disclosure == DISCLOSE_SOLUTIONS;
    return is_known;
}

static json_t *get_problem(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    g_autoptr(ProblemVersion) version = contest_problem_open(access, request->captures[0], error);
    bool shows_editorial = false;
    if (!version || !check_editorial(request, &shows_editorial, error)) {
        return NULL;
    }
    const ContestProblem *problem = contest_find_problem(access->contest, request->captures[0]);
    const PublicProblem *public_problem = version->public_problem;
    json_t *view =
        json_pack("{ss ss so so? so}", "id", problem->id, "label", problem->label, "name",
                  json_from_text(problem->hash ? problem->name : public_problem->title),
                  "editorial", shows_editorial ? json_incref(public_problem->editorial) : NULL,
                  "languages", list_languages(access->contest, public_problem));
    json_object_update_missing(view, public_problem->page);
    return view;
}

static json_t *get_statement_file(HttpRequest *request, GError **error)
{
    g_autoptr(ProblemVersion) version =
        contest_problem_open(&request->access, request->captures[0], error);
    return version
               ? reply_one_of(request, version->public_problem->files, request->captures[1], error)
               : NULL;
}

static json_t *get_attachment(HttpRequest *request, GError **error)
{
    g_autoptr(ProblemVersion) version =
        contest_problem_open(&request->access, request->captures[0], error);
    return version ? reply_one_of(request, version->public_problem->attachments,
                                  request->captures[1], error)
                   : NULL;
}

static json_t *get_editorial_file(HttpRequest *request, GError **error)
{
    g_autoptr(ProblemVersion) version =
        contest_problem_open(&request->access, request->captures[0], error);
    bool is_shown = false;
    if (!version || !check_editorial(request, &is_shown, error)) {
        return NULL;
    }
    return reply_one_of(request, is_shown ? version->public_problem->editorial_files : NULL,
                        request->captures[1], error);
}

const Route PROBLEM_ROUTES[] = {
    {"GET", "/ui/problems/*", get_problem, FOR_ANYONE, ROUTE_IN_CONTEST},
    {"GET", "/ui/problems/*/files/**", get_statement_file, FOR_ANYONE, ROUTE_IN_CONTEST},
    {"GET", "/ui/problems/*/attachments/**", get_attachment, FOR_ANYONE, ROUTE_IN_CONTEST},
    {"GET", "/ui/problems/*/editorial/**", get_editorial_file, FOR_ANYONE, ROUTE_IN_CONTEST},
    {0},
};
