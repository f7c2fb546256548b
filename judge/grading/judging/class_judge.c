#include "grading/judging/class_judge.h"

#include "base/digest.h"
#include "engine/job.h"
#include "engine/verdict_codec.h"
#include "grading/pages/student_view.h"
#include "report/explain/explain.h"

void class_judge_clear(ClassJudge *class_judge)
{
    g_clear_pointer(&class_judge->references, g_ptr_array_unref);
    g_clear_pointer(&class_judge->solvers, g_free);
    g_clear_pointer(&class_judge->key_maker, verdict_key_maker_free);
}

void judged_answer_clear(JudgedAnswer *judged)
{
    g_clear_pointer(&judged->verdict, verdict_free);
    g_clear_pointer(&judged->explanation, json_decref);
    g_clear_pointer(&judged->key, g_free);
}

/* The output folder is asked even in a fresh run, so that it keeps the record. */
static json_t *recall(const ClassJudge *class_judge, const char *key)
{
    json_t *record = class_judge->output ? output_folder_recall(class_judge->output, key) : NULL;
    if (class_judge->fresh) {
        g_clear_pointer(&record, json_decref);
    }
    return record;
}

static Verdict *recall_verdict(const ClassJudge *class_judge, const Problem *problem,
                               const char *key, const char *name)
{
    json_auto_t *record = recall(class_judge, key);
    if (!record) {
        return NULL;
    }
    Verdict *verdict = verdict_decode(record, problem, name, class_judge->engine->languages, NULL);
    if (verdict) {
        verdict->is_remembered = !output_folder_is_new(class_judge->output, key);
    }
    return verdict;
}

static bool may_record(const ClassJudge *class_judge)
{
    return class_judge->output && verdict_key_maker_is_current(class_judge->key_maker);
}

/* A failure of the judge's own is not remembered, so the next run tries again. */
static bool record_verdict(const ClassJudge *class_judge, const char *key, const Verdict *verdict,
                           GError **error)
{
    if (!may_record(class_judge) || verdict_is_undecided(verdict)) {
        return true;
    }
    json_auto_t *record = verdict_encode(verdict);
    return output_folder_record(class_judge->output, key, record, error);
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

static bool check_solver(const ClassJudge *class_judge, WorkerBoxes *boxes, size_t task,
                         bool may_recall, GError **error)
{
    Problem *problem = assignment_task(class_judge->assignment, task)->problem;
    SolverCheck *check = &class_judge->solvers[task];
    g_autoptr(Tool) solver = tool_read(check->path, NULL, problem->constants, error);
    if (!solver) {
        return false;
    }
    JobOptions options = {.files = solver->files, .is_solver = true};
    g_autofree char *key = verdict_key_make(class_judge->key_maker, problem, options, NULL);
    g_autoptr(Verdict) verdict =
        may_recall ? recall_verdict(class_judge, problem, key, check->path) : NULL;
    if (verdict) {
        check->is_remembered = verdict->is_remembered;
        return true;
    }
    verdict = job_judge(class_judge->engine, boxes, problem, check->path, options);
    if (!check_passed(verdict, check->path, error)) {
        return false;
    }
    check->is_remembered = false;
    return record_verdict(class_judge, key, verdict, error);
}

/*
 * That the solver passed in an earlier run says nothing of this machine, which may be slower or
 * lack a library. So it is run again before a student's failure counts.
 */
static bool confirm_solver(ClassJudge *class_judge, WorkerBoxes *boxes, size_t task, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&class_judge->solvers_lock);
    if (!class_judge->solvers || !class_judge->solvers[task].is_remembered) {
        return true;
    }
    return check_solver(class_judge, boxes, task, false, error);
}

bool class_judge_judge(ClassJudge *class_judge, WorkerBoxes *boxes, size_t task,
                       const StudentAnswer *answer, JudgedAnswer *judged, GError **error)
{
    const Problem *problem = assignment_task(class_judge->assignment, task)->problem;
    g_autofree char *name = student_answer_name_files(answer->files);
    JobOptions options = {.language = answer->language, .files = answer->files};
    judged->key = verdict_key_make(class_judge->key_maker, problem, options, NULL);
    judged->verdict = recall_verdict(class_judge, problem, judged->key, name);
    if (judged->verdict) {
        return true;
    }
    Verdict *verdict = judged->verdict =
        job_judge(class_judge->engine, boxes, problem, name, options);
    g_atomic_int_inc(&class_judge->judged_count);
    bool has_failed = !verdict_is_undecided(verdict) && verdict->code != VERDICT_AC;
    if (has_failed && !confirm_solver(class_judge, boxes, task, error)) {
        return false;
    }
    return record_verdict(class_judge, judged->key, verdict, error);
}

/* An explanation depends on which tests it may show. */
static char *make_explanation_key(const JudgedAnswer *judged)
{
    const Problem *problem = judged->verdict->problem;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, judged->key);
    digest_add_number(digest, problem->reveal == REVEAL_ALL);
    return g_strdup(g_checksum_get_string(digest));
}

bool class_judge_explain(ClassJudge *class_judge, WorkerBoxes *boxes, size_t task,
                         const StudentAnswer *answer, JudgedAnswer *judged, GError **error)
{
    const Verdict *verdict = judged->verdict;
    if (verdict->refusal || !verdict_code_is_failed_test(verdict->code)) {
        return true;
    }
    g_autofree char *key = make_explanation_key(judged);
    judged->explanation = recall(class_judge, key);
    judged->explanation_is_remembered =
        judged->explanation && !output_folder_is_new(class_judge->output, key);
    if (judged->explanation || class_judge->explain_seconds == 0) {
        return true;
    }
    ExplainOptions options = {.seconds = class_judge->explain_seconds,
                              .use_secrets = verdict->problem->reveal == REVEAL_ALL,
                              .files = answer->files};
    g_autoptr(Explanation) explanation =
        explain_verdict(class_judge->references->pdata[task], boxes, "", verdict, options);
    explanation->unit_failure = NULL; /* the test's own row has its message */
    judged->explanation = student_view_explanation(explanation, verdict);
    return !may_record(class_judge) ||
           output_folder_record(class_judge->output, key, judged->explanation, error);
}

static bool prepare_solver(WorkerBoxes *boxes, size_t task, void *context, GError **error)
{
    const ClassJudge *class_judge = context;
    Problem *problem = assignment_task(class_judge->assignment, task)->problem;
    class_judge->solvers[task].path = reference_find_solver(class_judge->engine, problem);
    if (!class_judge->solvers[task].path) {
        problem_warn(problem,
                     "%s: has no solver, so nothing shows that its tests can be passed; name your "
                     "own solution as \"solver: FILE\" in its judge.yaml",
                     problem->name);
        return true;
    }
    return check_solver(class_judge, boxes, task, true, error);
}

bool class_judge_prepare(ClassJudge *class_judge, GError **error)
{
    size_t tasks = class_judge->assignment->tasks->len;
    class_judge->key_maker = verdict_key_maker_new(class_judge->engine);
    class_judge->solvers = g_new0(SolverCheck, tasks);
    if (!pool_for_each(class_judge->engine->pool, tasks, prepare_solver, class_judge, error)) {
        return false;
    }
    class_judge->references = g_ptr_array_new_with_free_func((GDestroyNotify)reference_free);
    for (size_t task = 0; task < tasks && class_judge->explain_seconds > 0; task++) {
        Problem *problem = assignment_task(class_judge->assignment, task)->problem;
        g_ptr_array_add(class_judge->references, reference_new(class_judge->engine, problem));
    }
    return true;
}
