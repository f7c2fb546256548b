/* The pages' routes for programs: submitting, looking back, trying out and explaining. */
#include "base/json.h"
#include "engine/job.h"
#include "grading/pages/student_view.h"
#include "language/output_files.h"
#include "report/explain/explain.h"
#include "site/api/contest_problem.h"
#include "site/api/routes.h"
#include "site/api/uploaded_program.h"
#include "site/contest/trial_run.h"
#include "site/judging_queue.h"

enum {
    SHOWN_OUTPUT_BYTES = 4096,
    MAX_LISTED = 500,
    TRIALS_PER_MINUTE = 30,
    EXPLANATION_SECONDS = 5
};

/* A program could tell its author about a secret test by how long it runs. */
static json_t *view_submission(const Access *access, const ContestSubmission *submission,
                               Disclosure disclosure)
{
    const Contest *contest = access->contest;
    bool is_judged = submission->code != VERDICT_NOT_RUN;
    bool is_running = !is_judged && judging_queue_is_running(access->site->queue, submission->id);
    bool shows_tests = disclosure > DISCLOSE_VERDICTS;
    double score = contest_submission_score(submission);
    bool shows_score = shows_tests || contest->rules.by_score || submission->code == VERDICT_AC;
    gint64 start_ms = submission->virtual_start_ms;
    gint64 contest_ms =
        start_ms ? submission->time_ms - start_ms : clock_contest_ms(contest, submission->time_ms);
    bool is_own_virtual = start_ms && !access_is_host(access);
    bool counts = is_own_virtual ? contest_ms < clock_rules(contest).duration_ms
                                 : contest_submission_counts(contest, submission);
    return json_pack("{sI ss? ss ss ss sI sI sb sb ss? ss so so so}", "id",
                     (json_int_t)submission->id, "team_id", submission->team_id, "author",
                     submission->author, "problem", submission->problem->id, "language",
                     submission->language, "time_ms", (json_int_t)submission->time_ms, "contest_ms",
                     (json_int_t)contest_ms, "counts", counts, "is_running", is_running, "verdict",
                     verdict_code_name(submission->code), "words",
                     is_judged ? verdict_code_words(submission->code) : "waiting", "score",
                     json_from_number(shows_score ? score : NAN), "max_score",
                     json_from_number(submission->problem->max_score), "cpu_ms",
                     json_from_number(shows_tests ? ceil(submission->cpu_ms) : NAN));
}

/* NULL if it is absent or empty. */
static const char *read_filter(const HttpRequest *request, const char *name)
{
    const char *wanted = request_argument(request, name);
    return wanted && *wanted ? wanted : NULL;
}

static json_t *list_submissions(const Access *access, SubmissionQuery query, GError **error)
{
    g_autoptr(GPtrArray) found =
        contest_submission_list(access->site, access->contest, query, error);
    if (!found) {
        return NULL;
    }
    json_t *list = json_array();
    for (size_t index = 0; index < found->len; index++) {
        json_array_append_new(
            list, view_submission(access, found->pdata[index], access_disclosure(access)));
    }
    return list;
}

static json_t *get_submissions(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    SubmissionQuery query = {
        .before = MAX(g_ascii_strtoll(request_argument(request, "before") ?: "", NULL, 10), 0),
        .team_key = access_team_key(access),
        .team_id = read_filter(request, "team"),
        .problem = read_filter(request, "problem"),
        .verdict = read_filter(request, "verdict"),
        .limit = MAX_LISTED,
        .is_newest_first = true,
    };
    if (!access_is_host(access)) {
        return access->team ? list_submissions(access, query, error) : json_array();
    }
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&access->site->listing_lock);
    return list_submissions(access, query, error);
}

static json_t *post_submission(HttpRequest *request, GError **error)
{
    g_autoptr(ContestSubmission) submission = uploaded_program_submit(request, error);
    return submission ? view_submission(&request->access, submission, DISCLOSE_VERDICTS) : NULL;
}

static json_t *list_sources(const Bundle *files, size_t most_bytes)
{
    json_t *list = json_array();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        size_t size = 0;
        const char *data = g_bytes_get_data(file->content, &size);
        g_autofree char *text = g_utf8_make_valid(data ?: "", (gssize)MIN(size, most_bytes));
        json_array_append_new(list, json_pack("{ss ss}", "name", file->name, "text", text));
    }
    return list;
}

static json_t *get_submission(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    g_autoptr(ContestSubmission) submission =
        contest_submission_find_open(access, request_id(request, 0), error);
    Disclosure disclosure = DISCLOSE_VERDICTS;
    if (!submission ||
        !access_problem_disclosure(access, submission->problem->id, &disclosure, error)) {
        return NULL;
    }
    g_autoptr(Bundle) files = contest_submission_read_files(access->site, submission->id, error);
    json_auto_t *details =
        files ? contest_submission_read_details(access->site, submission, error) : NULL;
    if (!details) {
        return NULL;
    }
    json_t *view = view_submission(access, submission, disclosure);
    bool are_outputs = strcmp(submission->language, OUTPUT_FILES.id) == 0;
    json_object_set_new(view, "files",
                        list_sources(files, are_outputs ? SHOWN_OUTPUT_BYTES : G_MAXSSIZE));
    json_object_set_new(
        view, "view",
        contest_submission_disclose(access->contest, submission, details, disclosure));
    if (access_is_host(access)) {
        json_object_set(view, "full", json_object_get(details, "line"));
        json_object_set(view, "history", json_object_get(details, "history"));
    }
    return view;
}

typedef struct {
    const Reference *reference;
    const Language *language;
    ExplainOptions options;
    VerdictCode code; /* when it was judged again */
} ExplanationArguments;

/* The store has only the public form of a verdict, so the program is judged again first. */
static json_t *run_explanation(WorkerBoxes *boxes, void *context)
{
    ExplanationArguments *arguments = context;
    const Reference *reference = arguments->reference;
    g_auto(Submission) program = {.given = arguments->options.files};
    arguments->code = VERDICT_JE;
    if (!submission_read(&program, reference->engine, reference->problem, "", arguments->language,
                         NULL)) {
        return json_null();
    }
    JobOptions options = {.timeouts = 1};
    g_autoptr(Verdict) verdict = job_judge_here(reference->engine, boxes, reference->problem,
                                                &program, "your program", options);
    arguments->code = verdict->refusal ? VERDICT_JE : verdict->code;
    if (!verdict_code_is_failed_test(arguments->code)) {
        return json_null();
    }
    g_autoptr(Explanation) explanation =
        explain_verdict(reference, boxes, "", verdict, arguments->options);
    return student_view_explanation(explanation, verdict);
}

static bool check_explainable(const Access *access, const ContestSubmission *submission,
                              GError **error)
{
    Disclosure disclosure = DISCLOSE_VERDICTS;
    if (!access_problem_disclosure(access, submission->problem->id, &disclosure, error)) {
        return false;
    }
    if (disclosure != DISCLOSE_SOLUTIONS) {
        return refusal_set(
            error, REFUSED_FORBIDDEN,
            access_disclosure(access) == DISCLOSE_SOLUTIONS
                ? "this problem is in use again, so its explanations are closed for now"
                : "explanations open after the contest");
    }
    if (!verdict_code_is_failed_test(submission->code)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "only a program that failed a test can be explained");
    }
    return true;
}

static json_t *post_explain(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    Site *site = access->site;
    g_autoptr(ContestSubmission) submission =
        contest_submission_find_open(access, request_id(request, 0), error);
    if (!submission || !check_explainable(access, submission, error)) {
        return NULL;
    }
    g_autoptr(Bundle) files = contest_submission_read_files(site, submission->id, error);
    g_autoptr(ProblemVersion) version =
        files ? contest_problem_open(access, submission->problem->id, error) : NULL;
    if (!version) {
        return NULL;
    }
    bool use_secrets = access_is_host(access) || version->problem->reveal == REVEAL_ALL;
    ExplanationArguments arguments = {
        .language = languages_find(site->engine->languages, submission->language, NULL),
        .options = {.seconds = EXPLANATION_SECONDS,
                    .use_secrets = use_secrets,
                    .files = files,
                    .falls_back_on_test = access_phase(access) == PHASE_OVER},
        .reference = problem_cache_reference(site, version),
    };
    json_auto_t *explanation =
        judging_queue_run_unstored(access, run_explanation, &arguments, error);
    if (!explanation) {
        return NULL;
    }
    if (arguments.code == VERDICT_JE) {
        refusal_set(error, REFUSED_UNAVAILABLE, "the judge could not run it again; tell the host");
        return NULL;
    }
    if (!verdict_code_is_failed_test(arguments.code)) {
        refusal_set(error, REFUSED_CONFLICT,
                    "it now gets %s, so the problem may have changed since; a host can rejudge it",
                    verdict_code_name(arguments.code));
        return NULL;
    }
    return json_incref(explanation);
}

typedef struct {
    Engine *engine;
    const Problem *problem;
    const UploadedProgram *program;
    GBytes *input;
} TrialArguments;

static json_t *run_trial(WorkerBoxes *boxes, void *context)
{
    const TrialArguments *arguments = context;
    return trial_run(arguments->engine, boxes, arguments->problem, arguments->program->language,
                     arguments->program->files, arguments->input);
}

static json_t *post_trial(HttpRequest *request, GError **error)
{
    g_auto(UploadedProgram) program = {0};
    if (!uploaded_program_read(request, "trial runs", TRIALS_PER_MINUTE, &program, error)) {
        return NULL;
    }
    if (program.language == &OUTPUT_FILES) {
        refusal_set(error, REFUSED_BAD_REQUEST, "outputs cannot be tried; submit them");
        return NULL;
    }
    const char *text = request_text(request, "input");
    g_autoptr(GBytes) input = text ? g_bytes_new(text, strlen(text)) : NULL;
    TrialArguments arguments = {request->access.site->engine, program.version->problem, &program,
                                input};
    return judging_queue_run_unstored(&request->access, run_trial, &arguments, error);
}

const Route SUBMISSION_ROUTES[] = {
    {"GET", "/ui/submissions", get_submissions, FOR_ACCOUNTS, ROUTE_IN_CONTEST},
    {"POST", "/ui/submissions", post_submission, FOR_ACCOUNTS,
     ROUTE_IN_CONTEST | ROUTE_TAKES_FILES},
    {"POST", "/ui/outputs", post_submission, FOR_ACCOUNTS,
     ROUTE_IN_CONTEST | ROUTE_TAKES_FILES | ROUTE_TAKES_LARGE_FILES},
    {"GET", "/ui/submissions/*", get_submission, FOR_ACCOUNTS, ROUTE_IN_CONTEST},
    {"POST", "/ui/submissions/*/explain", post_explain, FOR_ACCOUNTS, ROUTE_IN_CONTEST},
    {"POST", "/ui/trials", post_trial, FOR_ACCOUNTS, ROUTE_IN_CONTEST | ROUTE_TAKES_FILES},
    {0},
};
