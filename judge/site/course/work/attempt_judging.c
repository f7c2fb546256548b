#include "site/course/work/attempt_judging.h"

#include "base/json.h"
#include "base/terminal.h"
#include "engine/verdict_codec.h"
#include "site/course/course_log.h"
#include "site/course/versions/assignment_version.h"
#include "site/course/work/attempt.h"
#include "site/course/work/shown_tests.h"
#include "site/judge_submission.h"
#include "site/judging_queue.h"

/* ?1 is an assignment, and ?2 a version of it. */
#define WAITING_ATTEMPTS                                                                  \
    " FROM works w JOIN attempts a ON a.work = w.key WHERE w.assignment = ?1"             \
    " AND (SELECT count(*) FROM attempt_results WHERE attempt = a.id AND version = ?2) <" \
    " (SELECT json_array_length(tasks) FROM assignment_versions WHERE key = ?2)"

typedef struct {
    gint64 course;
    gint64 attempt;
    AssignmentVersion *version;
    bool is_correction;
} AttemptRun;

static void attempt_run_free(void *data)
{
    assignment_version_unref(((AttemptRun *)data)->version);
    g_free(data);
}

/* Of StudentAnswer. The files are read first, so that a failing store is not taken for a doubt. */
static GArray *read_answers(Site *site, const AttemptRun *run, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(Bundle) files = attempt_read_files(site, run->attempt, &cause);
    if (!files && !error_is_users(cause)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    AttemptStore store = attempt_store_of(site);
    SubmittedAttempt attempt = {.store = &store, .id = run->attempt};
    return student_answer_read_all(run->version->assignment, site->engine->languages, &attempt,
                                   NULL);
}

/* A task that a correction leaves alone keeps its verdict, so chance cannot change that mark. */
static bool recall(Site *site, const AttemptRun *run, size_t task, const StudentAnswer *answer,
                   JudgedAnswer *judged, GError **error)
{
    const ClassJudge *class_judge = &run->version->class_judge;
    const Task *set = assignment_task(class_judge->assignment, task);
    JobOptions options = {.language = answer->language, .files = answer->files};
    g_autofree char *key = verdict_key_make(class_judge->key_maker, set->problem, options, NULL);
    g_autoptr(StoreRows) rows = store_select(site->store, error,
                                             "SELECT verdict FROM attempt_results WHERE attempt = "
                                             "? AND verdict_key = ? AND code != 'JE'",
                                             "is", run->attempt, key);
    if (!store_next(rows, error)) {
        return !*error;
    }
    json_auto_t *encoded = store_json(rows, 0);
    judged->verdict =
        verdict_decode(encoded, set->problem, set->name, site->engine->languages, NULL);
    judged->key = judged->verdict ? g_steal_pointer(&key) : NULL;
    return true;
}

/* A judge error must happen twice, for the reasons given in judge_submission.c. */
static bool judge_answer(Site *site, WorkerBoxes *boxes, const AttemptRun *run, size_t task,
                         const StudentAnswer *answer, JudgedAnswer *judged, GError **error)
{
    ClassJudge *class_judge = &run->version->class_judge;
    if (!recall(site, run, task, answer, judged, error)) {
        return false;
    }
    if (judged->verdict) {
        return true;
    }
    if (!class_judge_judge(class_judge, boxes, task, answer, judged, error)) {
        return false;
    }
    if (judged->verdict->code != VERDICT_JE || site->engine->executor ||
        !judge_submission_pause(site)) {
        return true;
    }
    judged_answer_clear(judged);
    return class_judge_judge(class_judge, boxes, task, answer, judged, error);
}

static char *dump(const json_t *value)
{
    GString *text = g_string_new(NULL);
    json_append_line(text, value);
    return g_string_free(text, FALSE);
}

/* The assignment may have been deleted meanwhile. */
static bool record(Site *site, const AttemptRun *run, size_t task, const JudgedAnswer *judged,
                   GError **error)
{
    const Verdict *verdict = judged->verdict;
    const char *code = NULL;
    g_autofree char *text = NULL;
    if (verdict) {
        json_auto_t *encoded = verdict_encode(verdict);
        code = verdict_code_name(verdict_is_undecided(verdict) ? VERDICT_JE : verdict->code);
        text = dump(encoded);
    }
    return store_change(site->store, error,
                        "INSERT OR IGNORE INTO attempt_results"
                        " SELECT id, ?, ?, ?, ?, ?, NULL FROM attempts WHERE id = ?",
                        "idsssi", run->version->key, (int)task, code, judged->key, text,
                        run->attempt);
}

static bool record_all(Site *site, const AttemptRun *run, const GArray *results, GError **error)
{
    if (!store_begin(site->store, error)) {
        return false;
    }
    for (size_t task = 0; task < results->len && !*error; task++) {
        record(site, run, task, &g_array_index(results, JudgedAnswer, task), error);
    }
    return store_end(site->store, !*error, error);
}

/* A test that is shown goes first, so that an explanation tells nothing of the secret ones. */
static bool explain_answer(ClassJudge *class_judge, WorkerBoxes *boxes, size_t task,
                           const StudentAnswer *answer, JudgedAnswer *judged, GError **error)
{
    Verdict *whole = judged->verdict;
    Verdict shown = shown_tests_select(whole);
    if (!verdict_is_undecided(whole) && verdict_code_is_failed_test(shown.code)) {
        judged->verdict = &shown;
    }
    bool is_explained = class_judge_explain(class_judge, boxes, task, answer, judged, error);
    judged->verdict = whole;
    shown_tests_clear(&shown);
    return is_explained;
}

static bool explain_attempt(Site *site, WorkerBoxes *boxes, void *data, GError **error)
{
    const AttemptRun *run = data;
    ClassJudge *class_judge = &run->version->class_judge;
    g_autoptr(GArray) answers = read_answers(site, run, error);
    for (size_t task = 0; answers && task < answers->len && !*error; task++) {
        const StudentAnswer *answer = &g_array_index(answers, StudentAnswer, task);
        g_auto(JudgedAnswer) judged = {0};
        if (!attempt_read_result(site, run->attempt, run->version->key, task,
                                 assignment_task(class_judge->assignment, task), &judged, error) ||
            !judged.verdict || judged.explanation || !answer->files ||
            !explain_answer(class_judge, boxes, task, answer, &judged, error) ||
            !judged.explanation || changes_are_stopped(site->changes)) {
            continue;
        }
        g_autofree char *text = dump(judged.explanation);
        store_change(site->store, error,
                     "UPDATE attempt_results SET explanation = ?"
                     " WHERE attempt = ? AND version = ? AND task = ?",
                     "siid", text, run->attempt, run->version->key, (int)task);
    }
    return !*error;
}

static void queue_run(Site *site, AttemptRun run, StoredRun *function, RunPriority priority)
{
    g_autofree char *name = g_strdup_printf("%s %" G_GINT64_FORMAT " %" G_GINT64_FORMAT,
                                            function == explain_attempt ? "explain" : "judge",
                                            run.attempt, run.version->key);
    run.version = assignment_version_ref(run.version);
    judging_queue_add_course_run(site, (CourseRun){run.course, name, priority, function,
                                                   g_memdup2(&run, sizeof run), attempt_run_free});
}

static bool judge_attempt(Site *site, WorkerBoxes *boxes, void *data, GError **error)
{
    const AttemptRun *run = data;
    g_autoptr(GArray) answers = read_answers(site, run, error);
    if (!answers) {
        return false;
    }
    g_autoptr(GArray) results = g_array_new(FALSE, TRUE, sizeof(JudgedAnswer));
    g_array_set_clear_func(results, (GDestroyNotify)judged_answer_clear);
    g_array_set_size(results, answers->len);
    bool has_failed_test = false;
    for (size_t task = 0; task < answers->len; task++) {
        const StudentAnswer *answer = &g_array_index(answers, StudentAnswer, task);
        JudgedAnswer *judged = &g_array_index(results, JudgedAnswer, task);
        if (!student_answer_can_be_judged(answer)) {
            continue;
        }
        if (!judge_answer(site, boxes, run, task, answer, judged, error)) {
            return false;
        }
        has_failed_test = has_failed_test || verdict_code_is_failed_test(judged->verdict->code);
    }
    if (changes_are_stopped(site->changes)) {
        return true;
    }
    if (!record_all(site, run, results, error)) {
        return false;
    }
    if (has_failed_test && !run->is_correction) {
        queue_run(site, *run, explain_attempt, RUN_WHEN_IDLE);
    }
    return true;
}

static bool queue_on_version(const CourseAccess *access, gint64 work, gint64 version_key,
                             GError **error)
{
    Site *site = access->site;
    json_auto_t *rows = store_select_json(
        site->store, error, "SELECT a.id" WAITING_ATTEMPTS " AND ?3 IN (0, w.key) ORDER BY a.id",
        "iii", access->assignment->key, version_key, work);
    if (json_array_size(rows) == 0) {
        return rows != NULL;
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(AssignmentVersion) version = assignment_version_get(access, version_key, &cause);
    if (!version || version->trouble) {
        terminal_message("error", "%s/%s: attempts wait: %s", access->course->id,
                         access->assignment->id, version ? version->trouble : cause->message);
        return true;
    }
    bool is_correction = version_key != access->assignment->version;
    for (size_t index = 0; index < json_array_size(rows); index++) {
        gint64 id = json_integer_value(json_object_get(json_array_get(rows, index), "id"));
        queue_run(site, (AttemptRun){access->course->key, id, version, is_correction},
                  judge_attempt, is_correction ? RUN_AS_REJUDGING : RUN_IN_TURN);
    }
    return true;
}

bool attempt_judging_queue_waiting(const CourseAccess *access, gint64 work, GError **error)
{
    const CourseAssignment *assignment = access->assignment;
    return queue_on_version(access, work, assignment->version, error) &&
           (!assignment->correction ||
            queue_on_version(access, work, assignment->correction, error));
}

bool attempt_judging_queue_all(Site *site, GError **error)
{
    json_auto_t *rows = store_select_json(
        site->store, error,
        "SELECT c.id AS course, a.id FROM assignments a JOIN courses c ON c.key = a.course", "");
    for (size_t index = 0; index < json_array_size(rows) && !*error; index++) {
        const json_t *row = json_array_get(rows, index);
        g_auto(CourseAccess) access = {.site = site, .now_ms = site_now_ms()};
        if (course_access_enter(&access, json_string_value(json_object_get(row, "course")),
                                error) &&
            course_access_enter_assignment(&access, json_string_value(json_object_get(row, "id")),
                                           error)) {
            attempt_judging_queue_waiting(&access, 0, error);
        }
        /* Requests are being served, so it may have been deleted while others were loaded. */
        if (g_error_matches(*error, REFUSAL, REFUSED_NOT_FOUND)) {
            g_clear_error(error);
        }
    }
    return !*error;
}

bool attempt_judging_queue_explanation(const CourseAccess *access, gint64 attempt, GError **error)
{
    g_autoptr(AssignmentVersion) version =
        assignment_version_get(access, access->assignment->version, error);
    if (version && !version->trouble) {
        queue_run(access->site, (AttemptRun){access->course->key, attempt, version, false},
                  explain_attempt, RUN_WHEN_IDLE);
    }
    return version != NULL;
}

gint64 attempt_judging_count_waiting(const CourseAccess *access, const CourseAssignment *assignment,
                                     gint64 version, GError **error)
{
    return store_select_number(access->site->store, error, "SELECT count(*)" WAITING_ATTEMPTS, "ii",
                               assignment->key, version);
}

static bool forget_errors(const CourseAccess *access, GError **error)
{
    return store_change(access->site->store, error,
                        "DELETE FROM attempt_results WHERE version IN (?, ?)"
                        " AND (code IS NULL OR code = 'JE')",
                        "ii", access->assignment->version, access->assignment->correction) &&
           course_log_add(access, 0, error, "had the judge's errors judged again");
}

gint64 attempt_judging_retry(const CourseAccess *access, GError **error)
{
    Store *store = access->site->store;
    const CourseAssignment *assignment = access->assignment;
    gint64 count = store_select_number(
        store, error,
        "SELECT count(DISTINCT attempt) FROM attempt_results WHERE version = ? AND code = 'JE'",
        "i", assignment->version);
    assignment_version_forget_troubled(access->site);
    if (count < 0 || !store_begin(store, error) ||
        !store_end(store, forget_errors(access, error), error) ||
        !attempt_judging_queue_waiting(access, 0, error)) {
        return -1;
    }
    return count;
}
