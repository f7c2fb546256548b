/* The pages' routes for programs: submitting, looking back, trying out and explaining. */
#include "base/json.h"
#include "engine/job.h"
#include "grading/pages/student_view.h"
#include "site/api/routes.h"
#include "site/api/uploaded_program.h"
#include "site/clock.h"
#include "site/contest/trial_run.h"
#include "site/contest_problems.h"
#include "site/contest_submission.h"
#include "site/judging_queue.h"

enum { MAX_LISTED = 500, TRIALS_PER_MINUTE = 30, EXPLANATION_SECONDS = 5 };

static json_t *view_submission(const ContestState *state, const ContestSubmission *submission)
{
    const Team *team = submission->account->team;
    bool is_judged = submission->code != VERDICT_NOT_RUN;
    return json_pack(
        "{sI ss? ss ss ss sI sI sb sb ss? ss so so so}", "id", (json_int_t)submission->id,
        "team_id", team->id, "author", team->first_account->name, "problem",
        submission->contest_problem->config->id, "language", submission->language, "time_ms",
        (json_int_t)submission->time_ms, "contest_ms",
        (json_int_t)clock_contest_ms(state, submission->time_ms), "counts",
        contest_submission_counts(state, submission), "is_running",
        submission->is_running && !is_judged, "verdict", verdict_code_name(submission->code),
        "words", is_judged ? verdict_code_words(submission->code) : "waiting", "score",
        json_from_number(contest_submission_score(submission)), "max_score",
        json_from_number(submission->contest_problem->version->problem->root->scoring.max_score),
        "cpu_ms", json_from_number(ceil(submission->cpu_ms)));
}

static bool passes_filter(const HttpRequest *request, const char *name, const char *value)
{
    const char *wanted = request_argument(request, name);
    return !wanted || !*wanted || g_strcmp0(wanted, value) == 0;
}

static json_t *get_submissions(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    const ContestState *state = request->state;
    guint64 before = g_ascii_strtoull(request_argument(request, "before") ?: "", NULL, 10);
    size_t end = state->submissions->len;
    if (before > 0) {
        end = MIN(end, before - 1);
    }
    json_t *list = json_array();
    for (size_t index = end; index-- > 0 && json_array_size(list) < MAX_LISTED;) {
        const ContestSubmission *submission = state->submissions->pdata[index];
        if (contest_submission_is_open_to(submission, request->viewer) &&
            passes_filter(request, "team", submission->account->team->id) &&
            passes_filter(request, "problem", submission->contest_problem->config->id) &&
            passes_filter(request, "verdict", verdict_code_name(submission->code))) {
            json_array_append_new(list, view_submission(state, submission));
        }
    }
    return list;
}

static json_t *post_submission(HttpRequest *request, GError **error)
{
    const ContestSubmission *submission = uploaded_program_submit(request, error);
    return submission ? view_submission(request->state, submission) : NULL;
}

static json_t *list_sources(const Bundle *files)
{
    json_t *list = json_array();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        size_t size = 0;
        const char *data = g_bytes_get_data(file->content, &size);
        g_autofree char *text = g_utf8_make_valid(data ?: "", (gssize)size);
        json_array_append_new(list, json_pack("{ss ss}", "name", file->name, "text", text));
    }
    return list;
}

static json_t *get_submission(HttpRequest *request, GError **error)
{
    ContestState *state = request->state;
    const ContestSubmission *submission =
        contest_submission_find_open(state, request_id(request, 0), request->viewer, error);
    if (!submission) {
        return NULL;
    }
    g_autoptr(Bundle) files = contest_submission_read_files(state, submission, error);
    if (!files) {
        return NULL;
    }
    json_auto_t *details = contest_submission_read_details(state, submission, error);
    if (!details) {
        return NULL;
    }
    json_t *view = view_submission(state, submission);
    json_object_set_new(view, "files", list_sources(files));
    json_object_set(view, "view", json_object_get(details, "shown"));
    if (request->viewer->is_host) {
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

static json_t *post_explain(HttpRequest *request, GError **error)
{
    ContestState *state = request->state;
    const Account *viewer = request->viewer;
    const ContestSubmission *submission =
        contest_submission_find_open(state, request_id(request, 0), viewer, error);
    if (!submission) {
        return NULL;
    }
    if (!viewer->is_host && !clock_shows_solutions(state)) {
        refusal_set(error, REFUSED_FORBIDDEN, "explanations open after the contest");
        return NULL;
    }
    if (!verdict_code_is_failed_test(submission->code)) {
        refusal_set(error, REFUSED_CONFLICT, "only a program that failed a test can be explained");
        return NULL;
    }
    g_autoptr(Bundle) files = contest_submission_read_files(state, submission, error);
    if (!files) {
        return NULL;
    }
    ProblemVersion *version = submission->contest_problem->version;
    bool use_secrets = viewer->is_host || version->problem->reveal == REVEAL_ALL;
    ExplanationArguments arguments = {
        .language = languages_find(state->engine->languages, submission->language, NULL),
        .options = {EXPLANATION_SECONDS, use_secrets, files},
        .reference = contest_problems_reference(state, version),
    };
    json_auto_t *explanation =
        judging_queue_run_unstored(state, viewer->team, run_explanation, &arguments, error);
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
    const char *text = request_text(request, "input");
    g_autoptr(GBytes) input = text ? g_bytes_new(text, strlen(text)) : NULL;
    TrialArguments arguments = {request->state->engine, program.contest_problem->version->problem,
                                &program, input};
    return judging_queue_run_unstored(request->state, request->viewer->team, run_trial, &arguments,
                                      error);
}

const Route SUBMISSION_ROUTES[] = {
    {"GET", "/ui/submissions", get_submissions, FOR_ACCOUNTS, false},
    {"POST", "/ui/submissions", post_submission, FOR_ACCOUNTS, true},
    {"GET", "/ui/submissions/*", get_submission, FOR_ACCOUNTS, false},
    {"POST", "/ui/submissions/*/explain", post_explain, FOR_ACCOUNTS, false},
    {"POST", "/ui/trials", post_trial, FOR_ACCOUNTS, true},
    {0},
};
