#include "grading/gradescope/results_json.h"

#include "grading/gradescope/withheld_tests.h"
#include "grading/marks/points.h"
#include "grading/pages/feedback_text.h"
#include "grading/pages/student_view.h"
#include "report/json.h"
#include "sandbox/identity.h"
#include "sandbox/process.h"

/* One student's run. The arrays are by task. */
typedef struct {
    ClassJudge *class_judge;
    const GArray *answers;        /* of StudentAnswer */
    JudgedAnswer *judged_answers; /* without a verdict where nothing could be judged */
} GradescopeRun;

static bool check_ran(const Task *task, const Verdict *verdict, GError **error)
{
    if (verdict_is_undecided(verdict)) {
        return error_system(error, "%s: the judge could not run %s, so there is no score: %s\n%s",
                            task->name, verdict->submission, verdict->refusal ?: verdict->message,
                            verdict->judge_message ?: "");
    }
    return true;
}

static bool judge_task(WorkerBoxes *boxes, size_t index, void *context, GError **error)
{
    const GradescopeRun *run = context;
    const StudentAnswer *answer = &g_array_index(run->answers, StudentAnswer, index);
    JudgedAnswer *judged = &run->judged_answers[index];
    if (!student_answer_can_be_judged(answer)) {
        return true;
    }
    if (!class_judge_judge(run->class_judge, boxes, index, answer, judged, error) ||
        !check_ran(assignment_task(run->class_judge->assignment, index), judged->verdict, error)) {
        return false;
    }
    return class_judge_explain(run->class_judge, boxes, index, answer, judged, error);
}

static json_t *add_entry(json_t *entries, const char *name, bool passed, const char *output)
{
    json_t *entry = json_pack("{so ss so ss}", "name", json_from_text(name), "status",
                              passed ? "passed" : "failed", "output", json_from_text(output),
                              "visibility", "visible");
    json_array_append_new(entries, entry);
    return entry;
}

static void set_score(json_t *entry, double score, double max_score)
{
    json_object_set_new(entry, "score", json_from_number(points_round(score)));
    if (isfinite(max_score)) {
        json_object_set_new(entry, "max_score", json_from_number(points_round(max_score)));
    }
}

static double points_of(const json_t *test, const char *key)
{
    return json_number_value(json_object_get(json_object_get(test, "points"), key));
}

/*
 * Whether the tests' points add up to the score. They do not where groups score as a whole, or
 * where some tests may not be named.
 */
static bool tests_add_up(const json_t *tests, const Verdict *verdict)
{
    double earned = 0;
    double most = 0;
    for (size_t index = 0; index < json_array_size(tests); index++) {
        earned += points_of(json_array_get(tests, index), "earned");
        most += points_of(json_array_get(tests, index), "most");
    }
    return points_round(earned) == points_round(verdict->score) &&
           points_round(most) == points_round(verdict->max_score);
}

/* No teacher checks these marks, so the student is told of any doubt, and can settle it. */
static char *prefix_doubt(const char *doubt, const char *summary)
{
    if (!doubt) {
        return g_strdup(summary);
    }
    return g_strdup_printf("The wrong files may have been judged: %s.\n"
                           "If so, submit again, with one program for each problem and only the "
                           "files that it needs.\n\n%s",
                           doubt, summary);
}

/* The task's entry. Its result is that of all the tests, so it is withheld as long as any is. */
static json_t *add_summary(json_t *entries, const Task *task, const StudentAnswer *answer,
                           const JudgedAnswer *judged, const json_t *view)
{
    const Verdict *verdict = judged->verdict;
    g_autofree char *result = feedback_text_verdict(view, judged->explanation);
    g_autofree char *summary = prefix_doubt(student_answer_find_doubt(answer, verdict), result);
    bool is_withheld = withheld_tests_have_run(verdict);
    if (is_withheld && answer->doubt) {
        g_autofree char *doubt = prefix_doubt(answer->doubt, "");
        add_entry(entries, task->name, false, doubt);
    }
    json_t *entry = add_entry(entries, task->name, verdict->code == VERDICT_AC, summary);
    if (is_withheld) {
        json_object_set_new(entry, "visibility",
                            json_string(withheld_tests_latest_visibility(verdict->problem)));
    }
    return entry;
}

/* The points are on the task's entry or on those of its tests, so that none is shown twice. */
static void add_judged(json_t *entries, const Task *task, const StudentAnswer *answer,
                       const JudgedAnswer *judged)
{
    const Verdict *verdict = judged->verdict;
    json_auto_t *view = student_view_verdict(verdict);
    withheld_tests_annotate(view, verdict);
    const json_t *tests = json_object_get(view, "tests");
    bool by_test = tests_add_up(tests, verdict);
    json_t *whole = add_summary(entries, task, answer, judged, view);
    if (!by_test) {
        set_score(whole, task_scale(task, verdict->score), task_max_score(task));
    }
    for (size_t index = 0; index < json_array_size(tests); index++) {
        const json_t *test = json_array_get(tests, index);
        g_autofree char *name =
            g_strconcat(task->name, ": ", json_string_value(json_object_get(test, "title")), NULL);
        g_autofree char *output = feedback_text_test(test);
        json_t *entry =
            add_entry(entries, name, json_is_true(json_object_get(test, "passed")), output);
        json_object_set(entry, "visibility",
                        json_object_get(test, "visibility")
                            ?: json_object_get(entry, "visibility"));
        if (by_test) {
            set_score(entry, task_scale(task, points_of(test, "earned")),
                      task_scale(task, points_of(test, "most")));
        }
    }
}

static void add_unjudged(json_t *entries, const Assignment *assignment, const Task *task,
                         const StudentAnswer *answer)
{
    g_autoptr(GString) output = g_string_new(NULL);
    g_string_printf(output, "Nothing was judged: %s.\n",
                    answer->doubt ?: "no file was handed in for this problem");
    g_string_append(output, "Submit again, with the source code of one program");
    if (task->files || assignment->tasks->len > 1) {
        g_autofree char *names = task_name_files(task, " or ");
        g_string_append_printf(output, " named %s", names);
    }
    g_string_append(output, ".\n");
    set_score(add_entry(entries, task->name, false, output->str), 0, task_max_score(task));
}

static json_t *make_results(const GradescopeRun *run)
{
    const ClassJudge *class_judge = run->class_judge;
    json_t *entries = json_array();
    double total = 0;
    for (size_t index = 0; index < run->answers->len; index++) {
        const Task *task = assignment_task(class_judge->assignment, index);
        const JudgedAnswer *judged = &run->judged_answers[index];
        const StudentAnswer *answer = &g_array_index(run->answers, StudentAnswer, index);
        if (judged->verdict) {
            add_judged(entries, task, answer, judged);
            total += points_round(task_scale(task, judged->verdict->score));
        } else {
            add_unjudged(entries, class_judge->assignment, task, answer);
        }
    }
    json_t *results = json_pack("{so so}", "score", json_from_number(points_round(total)), "output",
                                json_from_text(class_judge->assignment->title));
    json_object_update_new(results,
                           json_pack("{ss ss ss}", "output_format", "text", "test_output_format",
                                     "text", "test_name_format", "text"));
    json_object_set_new(results, "visibility", json_string("visible"));
    json_object_set_new(results, "stdout_visibility", json_string("hidden"));
    json_object_set_new(results, "extra_data",
                        json_pack("{ss}", "isolation",
                                  ISOLATION_NAMES[class_judge->engine->box_config->isolation]));
    json_object_set_new(results, "tests", entries);
    return results;
}

/*
 * Under seccomp alone, a program that may start others can run any file that its user can. Without
 * a user for each box, that includes the programs of other boxes: an interactor, or the solver.
 */
static bool can_reach_other_boxes(const BoxConfig *box_config)
{
    bool has_own_users =
        process_can_become(IDENTITY_FIRST_SEPARATE) && process_can_become(IDENTITY_LAST_SEPARATE);
    return box_config->isolation == ISOLATION_SECCOMP && !has_own_users;
}

/* A driver raises the limit on processes too, so only a verdict has the one that was used. */
static bool check_contained(const GradescopeRun *run, GError **error)
{
    for (size_t index = 0; index < run->answers->len; index++) {
        const Verdict *verdict = run->judged_answers[index].verdict;
        if (verdict && verdict->limits.processes > 1) {
            return error_system(
                error,
                "%s lets a submission start programs, and here it could start the "
                "problem's own: this container has only seccomp, and one user for "
                "all boxes; set `processes: 1` and remove any driver, or grade elsewhere",
                assignment_task(run->class_judge->assignment, index)->name);
        }
    }
    return true;
}

json_t *results_json_make(ClassJudge *class_judge, const char *folder, GError **error)
{
    Upload upload = {.path = (char *)folder, .shown = "the submission", .name = "", .as_sent = ""};
    g_autoptr(GPtrArray) uploads = g_ptr_array_new();
    g_ptr_array_add(uploads, &upload);
    g_autoptr(GArray) answers =
        student_answer_read_all(class_judge->assignment, class_judge->engine->languages,
                                &(SubmittedAttempt){.uploads = uploads}, NULL);
    g_autofree JudgedAnswer *judged_answers = g_new0(JudgedAnswer, answers->len);
    GradescopeRun run = {
        .class_judge = class_judge, .answers = answers, .judged_answers = judged_answers};
    bool is_exposed = can_reach_other_boxes(class_judge->engine->box_config);
    if (is_exposed) {
        class_judge->explain_seconds = 0; /* an explanation runs the solver too */
    }
    bool succeeded =
        pool_for_each(class_judge->engine->pool, answers->len, judge_task, &run, error);
    if (succeeded && is_exposed) {
        succeeded = check_contained(&run, error);
    }
    json_t *results = succeeded ? make_results(&run) : NULL;
    for (size_t index = 0; index < answers->len; index++) {
        judged_answer_clear(&judged_answers[index]);
    }
    return results;
}
