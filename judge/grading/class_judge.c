#include "grading/class_judge.h"

#include "base/digest.h"
#include "base/version.h"
#include "engine/job.h"
#include "grading/pages/view.h"
#include "report/explain/explain.h"
#include "report/json.h"
#include "report/json_read.h"

void examiner_clear(Examiner *examiner)
{
    g_clear_pointer(&examiner->references, g_ptr_array_unref);
    g_clear_pointer(&examiner->solvers, g_free);
}

void exam_clear(Exam *exam)
{
    g_clear_pointer(&exam->verdict, verdict_free);
    g_clear_pointer(&exam->explanation, json_decref);
    g_clear_pointer(&exam->key, g_free);
}

/* Keys and records are part of the folder's format: see output_folder.h. */
static char *make_key(const char *kind, const Problem *problem, const Bundle *files)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, kind);
    digest_add_number(digest, JUDGE_RULES_VERSION);
    digest_add_text(digest, problem->hash);
    bundle_add_to_digest(files, digest);
    return g_strdup(g_checksum_get_string(digest));
}

/* The output folder is asked even in a fresh run, so that it keeps the record. */
static json_t *recall(const Examiner *examiner, const char *key)
{
    json_t *record = examiner->shelf ? output_folder_recall(examiner->shelf, key) : NULL;
    if (examiner->fresh) {
        g_clear_pointer(&record, json_decref);
    }
    return record;
}

static Verdict *recall_verdict(const Examiner *examiner, const Problem *problem, const char *key,
                               const char *name)
{
    json_auto_t *record = recall(examiner, key);
    g_autoptr(Verdict) verdict = json_to_verdict(record, problem, examiner->engine->languages);
    if (!verdict) {
        return NULL;
    }
    g_free(verdict->submission);
    verdict->submission = g_strdup(name);
    verdict->is_remembered = !output_folder_is_new(examiner->shelf, key);
    return g_steal_pointer(&verdict);
}

/* A failure of the judge's own is not remembered, so the next run tries again. */
static bool record_verdict(const Examiner *examiner, const char *key, const Verdict *verdict,
                           GError **error)
{
    if (!examiner->shelf || verdict->refusal || verdict->code == VERDICT_JE) {
        return true;
    }
    json_auto_t *line = json_from_verdict(verdict);
    json_object_del(line, "submission"); /* for a solver, a path on this machine */
    return output_folder_record(examiner->shelf, key, line, error);
}

static bool check_passed(const Verdict *verdict, const char *solver, GError **error)
{
    if (!verdict->refusal && verdict->code == VERDICT_AC) {
        return true;
    }
    const char *log =
        verdict->code == VERDICT_CE ? verdict->compilation.log : verdict->judge_message;
    g_set_error(error, JUDGE_ERROR,
                verdict->code == VERDICT_JE ? JUDGE_ERROR_SYSTEM : JUDGE_ERROR_INPUT,
                "nobody can be graded, since the solver %s does not pass %s: %s%s%s", solver,
                verdict->problem->name, verdict->refusal ?: verdict->message,
                log && *log ? "\n" : "", log ?: "");
    return false;
}

static bool check_solver(const Examiner *examiner, WorkerBoxes *boxes, size_t task, bool may_recall,
                         GError **error)
{
    Problem *problem = assignment_task(examiner->assignment, task)->problem;
    SolverCheck *check = &examiner->solvers[task];
    g_autoptr(Tool) solver = tool_read(check->path, NULL, problem->constants, error);
    if (!solver) {
        return false;
    }
    g_autofree char *key = make_key("solver", problem, solver->files);
    g_autoptr(Verdict) verdict =
        may_recall ? recall_verdict(examiner, problem, key, check->path) : NULL;
    if (verdict) {
        check->is_remembered = verdict->is_remembered;
        return true;
    }
    JobOptions options = {.files = solver->files, .is_solver = true};
    verdict = job_judge(examiner->engine, boxes, problem, check->path, options);
    if (!check_passed(verdict, check->path, error)) {
        return false;
    }
    check->is_remembered = false;
    return record_verdict(examiner, key, verdict, error);
}

/*
 * That the solver passed in an earlier run says nothing of this machine, which may be slower or
 * lack a library. So it is run again before a student's failure counts.
 */
static bool confirm_solver(Examiner *examiner, WorkerBoxes *boxes, size_t task, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&examiner->solvers_lock);
    if (!examiner->solvers || !examiner->solvers[task].is_remembered) {
        return true;
    }
    return check_solver(examiner, boxes, task, false, error);
}

bool exam_judge(Examiner *examiner, WorkerBoxes *boxes, size_t task, const Pile *pile, Exam *exam,
                GError **error)
{
    const Problem *problem = assignment_task(examiner->assignment, task)->problem;
    g_autofree char *name = sorting_name_files(pile->files);
    exam->key = make_key("verdict", problem, pile->files);
    exam->verdict = recall_verdict(examiner, problem, exam->key, name);
    if (exam->verdict) {
        return true;
    }
    JobOptions options = {.language = pile->language, .files = pile->files};
    Verdict *verdict = exam->verdict = job_judge(examiner->engine, boxes, problem, name, options);
    g_atomic_int_inc(&examiner->judged);
    bool has_failed =
        !verdict->refusal && verdict->code != VERDICT_AC && verdict->code != VERDICT_JE;
    if (has_failed && !confirm_solver(examiner, boxes, task, error)) {
        return false;
    }
    return record_verdict(examiner, exam->key, verdict, error);
}

/* An explanation depends on which tests it may show. */
static char *make_explanation_key(const Exam *exam)
{
    const Problem *problem = exam->verdict->problem;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, exam->key);
    digest_add_number(digest, problem->reveal == REVEAL_ALL);
    for (size_t index = 0; index < problem->tests->len; index++) {
        digest_add_number(digest, problem_test(problem, index)->is_sample);
    }
    return g_strdup(g_checksum_get_string(digest));
}

bool exam_explain(Examiner *examiner, WorkerBoxes *boxes, size_t task, const Pile *pile, Exam *exam,
                  GError **error)
{
    const Verdict *verdict = exam->verdict;
    if (verdict->refusal || verdict->code == VERDICT_AC || verdict->code >= VERDICT_CE) {
        return true;
    }
    g_autofree char *key = make_explanation_key(exam);
    exam->explanation = recall(examiner, key);
    exam->explanation_is_remembered =
        exam->explanation && !output_folder_is_new(examiner->shelf, key);
    if (exam->explanation || examiner->explain_seconds == 0) {
        return true;
    }
    ExplainOptions options = {examiner->explain_seconds, verdict->problem->reveal == REVEAL_ALL,
                              pile->files};
    g_autoptr(Explanation) explanation =
        explain_verdict(examiner->references->pdata[task], boxes, "", verdict, options);
    exam->explanation = view_explanation(explanation, verdict);
    return !examiner->shelf || output_folder_record(examiner->shelf, key, exam->explanation, error);
}

static bool prepare_solver(WorkerBoxes *boxes, size_t task, void *context, GError **error)
{
    const Examiner *examiner = context;
    Problem *problem = assignment_task(examiner->assignment, task)->problem;
    examiner->solvers[task].path = reference_find_solver(examiner->engine, problem);
    if (!examiner->solvers[task].path) {
        problem_warn(problem,
                     "%s: has no solver, so nothing shows that its tests can be passed; name your "
                     "own solution as \"solver: FILE\" in its judge.yaml",
                     problem->name);
        return true;
    }
    return check_solver(examiner, boxes, task, true, error);
}

bool examiner_prepare(Examiner *examiner, GError **error)
{
    size_t tasks = examiner->assignment->tasks->len;
    examiner->solvers = g_new0(SolverCheck, tasks);
    if (!pool_for_each(examiner->engine->pool, tasks, prepare_solver, examiner, error)) {
        return false;
    }
    examiner->references = g_ptr_array_new_with_free_func((GDestroyNotify)reference_free);
    for (size_t task = 0; task < tasks && examiner->explain_seconds > 0; task++) {
        Problem *problem = assignment_task(examiner->assignment, task)->problem;
        g_ptr_array_add(examiner->references, reference_new(examiner->engine, problem));
    }
    return true;
}
