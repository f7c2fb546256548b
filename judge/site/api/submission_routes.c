/* The pages' routes for programs: submitting, looking back, trying out and explaining. */
#include "grading/pages/view.h"
#include "report/json.h"
#include "report/json_read.h"
#include "site/api/routes.h"
#include "site/api/sent_program.h"
#include "site/clock.h"
#include "site/contest/trial_run.h"
#include "site/contest_problems.h"
#include "site/queue.h"
#include "site/submissions.h"

enum { MAX_LISTED = 500, TRIALS_PER_MINUTE = 30, EXPLANATION_SECONDS = 5 };

static json_t *view_entry(const ContestState *hall, const Entry *entry)
{
    const Team *team = entry->account->team;
    bool is_judged = entry->code != VERDICT_NOT_RUN;
    return json_pack(
        "{sI ss? ss ss ss sI sI sb sb ss? ss so so so}", "id", (json_int_t)entry->id, "team_id",
        team->id, "author", team->first->name, "problem", entry->posed->planned->id, "language",
        entry->language, "time_ms", (json_int_t)entry->time_ms, "contest_ms",
        (json_int_t)clock_contest_ms(hall, entry->time_ms), "counts", entry_counts(hall, entry),
        "is_running", entry->is_running && !is_judged, "verdict", verdict_code_name(entry->code),
        "words", is_judged ? verdict_code_words(entry->code) : "waiting", "score",
        json_from_number(entry_score(entry)), "max_score",
        json_from_number(entry->posed->edition->problem->root->scoring.max_score), "cpu_ms",
        json_from_number(ceil(entry->cpu_ms)));
}

static bool passes_filter(const Request *request, const char *name, const char *value)
{
    const char *wanted = request_argument(request, name);
    return !wanted || !*wanted || g_strcmp0(wanted, value) == 0;
}

static json_t *get_entries(Request *request, GError **error G_GNUC_UNUSED)
{
    const ContestState *hall = request->hall;
    guint64 before = g_ascii_strtoull(request_argument(request, "before") ?: "", NULL, 10);
    json_t *list = json_array();
    for (size_t index = MIN(before - 1, hall->entries->len);
         index-- > 0 && json_array_size(list) < MAX_LISTED;) {
        const Entry *entry = hall->entries->pdata[index];
        if (entry_is_open_to(entry, request->viewer) &&
            passes_filter(request, "team", entry->account->team->id) &&
            passes_filter(request, "problem", entry->posed->planned->id) &&
            passes_filter(request, "verdict", verdict_code_name(entry->code))) {
            json_array_append_new(list, view_entry(hall, entry));
        }
    }
    return list;
}

static json_t *post_entry(Request *request, GError **error)
{
    const Entry *entry = sent_program_submit(request, error);
    return entry ? view_entry(request->hall, entry) : NULL;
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

static json_t *get_entry(Request *request, GError **error)
{
    ContestState *hall = request->hall;
    const Entry *entry = entries_find_open(hall, request_id(request, 0), request->viewer, error);
    g_autoptr(Bundle) files = entry ? entry_read_files(hall, entry, error) : NULL;
    json_auto_t *details = files ? entry_read_details(hall, entry, error) : NULL;
    if (!details) {
        return NULL;
    }
    json_t *view = view_entry(hall, entry);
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
    const Verdict *verdict;
    ExplainOptions options;
} Inquiry;

static json_t *explain(WorkerBoxes *boxes, void *context)
{
    const Inquiry *inquiry = context;
    g_autoptr(Explanation) explanation =
        explain_verdict(inquiry->reference, boxes, "", inquiry->verdict, inquiry->options);
    return view_explanation(explanation, inquiry->verdict);
}

static Verdict *recall_failure(ContestState *hall, const Entry *entry, GError **error)
{
    if (entry->code == VERDICT_AC || entry->code >= VERDICT_CE) {
        refuse(error, REFUSED_CONFLICT, "only a program that failed a test can be explained");
        return NULL;
    }
    const Problem *problem = entry->posed->edition->problem;
    json_auto_t *details = entry_read_details(hall, entry, error);
    json_t *line = json_object_get(details, "line");
    bool is_current =
        g_strcmp0(json_string_value(json_object_get(line, "problem_hash")), problem->hash) == 0;
    Verdict *verdict = is_current ? json_to_verdict(line, problem, hall->engine->languages) : NULL;
    if (details && !verdict) {
        refuse(error, REFUSED_CONFLICT, "the problem has changed since; submit it again");
    }
    return verdict;
}

static json_t *post_explain(Request *request, GError **error)
{
    ContestState *hall = request->hall;
    const Account *viewer = request->viewer;
    const Entry *entry = entries_find_open(hall, request_id(request, 0), viewer, error);
    if (!entry) {
        return NULL;
    }
    if (!viewer->is_host && !clock_shows_solutions(hall)) {
        refuse(error, REFUSED_FORBIDDEN, "explanations open after the contest");
        return NULL;
    }
    Edition *edition = entry->posed->edition;
    g_autoptr(Verdict) verdict = recall_failure(hall, entry, error);
    g_autoptr(Bundle) files = verdict ? entry_read_files(hall, entry, error) : NULL;
    if (!files) {
        return NULL;
    }
    bool use_secrets = viewer->is_host || edition->problem->reveal == REVEAL_ALL;
    Inquiry inquiry = {
        edition_reference(hall, edition), verdict, {EXPLANATION_SECONDS, use_secrets, files}};
    return queue_side_run(hall, viewer->team, explain, &inquiry, error);
}

typedef struct {
    Engine *engine;
    const Problem *problem;
    const SentProgram *program;
    GBytes *input;
} Trial;

static json_t *try_out(WorkerBoxes *boxes, void *context)
{
    const Trial *trial = context;
    return trial_run(trial->engine, boxes, trial->problem, trial->program->language,
                     trial->program->files, trial->input);
}

static json_t *post_trial(Request *request, GError **error)
{
    g_auto(SentProgram) program = {0};
    if (!sent_program_read(request, "trial runs", TRIALS_PER_MINUTE, &program, error)) {
        return NULL;
    }
    const char *text = request_text(request, "input");
    g_autoptr(GBytes) input = text ? g_bytes_new(text, strlen(text)) : NULL;
    Trial trial = {request->hall->engine, program.posed->edition->problem, &program, input};
    return queue_side_run(request->hall, request->viewer->team, try_out, &trial, error);
}

const Route ENTRY_ROUTES[] = {
    {"GET", "/ui/submissions", get_entries, FOR_ACCOUNTS, false},
    {"POST", "/ui/submissions", post_entry, FOR_ACCOUNTS, true},
    {"GET", "/ui/submissions/*", get_entry, FOR_ACCOUNTS, false},
    {"POST", "/ui/submissions/*/explain", post_explain, FOR_ACCOUNTS, false},
    {"POST", "/ui/trials", post_trial, FOR_ACCOUNTS, true},
    {0},
};
