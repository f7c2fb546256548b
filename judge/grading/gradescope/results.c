#include "grading/gradescope/results.h"

#include "grading/pages/view.h"
#include "grading/pages/view_text.h"
#include "report/json.h"
#include "grading/marks/rounding.h"
#include "sandbox/identity.h"
#include "sandbox/process.h"

/* One student's run. The arrays are by task. */
typedef struct {
    Examiner *examiner;
    const GArray *piles; /* of Pile */
    Exam *exams;         /* without a verdict where nothing could be judged */
} Sitting;

static bool check_ran(const Task *task, const Verdict *verdict, GError **error)
{
    if (verdict->refusal || verdict->code == VERDICT_JE) {
        return error_system(error, "%s: the judge could not run %s, so there is no score: %s\n%s",
                            task->name, verdict->submission, verdict->refusal ?: verdict->message,
                            verdict->judge_message ?: "");
    }
    return true;
}

static bool examine(WorkerBoxes *boxes, size_t index, void *context, GError **error)
{
    const Sitting *sitting = context;
    const Pile *pile = &g_array_index(sitting->piles, Pile, index);
    Exam *exam = &sitting->exams[index];
    if (!pile_can_be_judged(pile)) {
        return true;
    }
    if (!exam_judge(sitting->examiner, boxes, index, pile, exam, error) ||
        !check_ran(assignment_task(sitting->examiner->assignment, index), exam->verdict, error)) {
        return false;
    }
    return exam_explain(sitting->examiner, boxes, index, pile, exam, error);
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
    json_object_set_new(entry, "score", json_from_number(marks_round(score)));
    if (isfinite(max_score)) {
        json_object_set_new(entry, "max_score", json_from_number(marks_round(max_score)));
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
    return marks_round(earned) == marks_round(verdict->score) &&
           marks_round(most) == marks_round(verdict->max_score);
}

/* No teacher looks here, so the student is told of any doubt, and can settle it. */
static char *summarise(const Pile *pile, const Exam *exam, json_t *view)
{
    g_autofree char *summary = view_text_verdict(view, exam->explanation);
    const char *trouble = pile_find_trouble(pile, exam->verdict);
    if (!trouble) {
        return g_steal_pointer(&summary);
    }
    return g_strdup_printf("The wrong files may have been judged: %s.\n"
                           "If so, submit again, with one program for each problem and only the "
                           "files that it needs.\n\n%s",
                           trouble, summary);
}

/* The points are on the task's entry or on those of its tests, so that none is shown twice. */
static void add_judged(json_t *entries, const Task *task, const Pile *pile, const Exam *exam)
{
    const Verdict *verdict = exam->verdict;
    json_auto_t *view = view_verdict(verdict);
    const json_t *tests = json_object_get(view, "tests");
    bool by_test = tests_add_up(tests, verdict);
    g_autofree char *summary = summarise(pile, exam, view);
    json_t *whole = add_entry(entries, task->name, verdict->code == VERDICT_AC, summary);
    if (!by_test) {
        set_score(whole, task_scale(task, verdict->score), task_max_score(task));
    }
    for (size_t index = 0; index < json_array_size(tests); index++) {
        const json_t *test = json_array_get(tests, index);
        g_autofree char *name =
            g_strconcat(task->name, ": ", json_string_value(json_object_get(test, "title")), NULL);
        g_autofree char *output = view_text_test(test);
        json_t *entry =
            add_entry(entries, name, json_is_true(json_object_get(test, "passed")), output);
        if (by_test) {
            set_score(entry, task_scale(task, points_of(test, "earned")),
                      task_scale(task, points_of(test, "most")));
        }
    }
}

static void add_unjudged(json_t *entries, const Assignment *assignment, const Task *task,
                         const Pile *pile)
{
    g_autoptr(GString) output = g_string_new(NULL);
    g_string_printf(output, "Nothing was judged: %s.\n",
                    pile->trouble ?: "no file was handed in for this problem");
    g_string_append(output, "Submit again, with the source code of one program");
    if (task->files || assignment->tasks->len > 1) {
        g_autofree char *names =
            task->files ? g_strjoinv(" or ", task->files) : g_strconcat(task->name, ".*", NULL);
        g_string_append_printf(output, " named %s", names);
    }
    g_string_append(output, ".\n");
    set_score(add_entry(entries, task->name, false, output->str), 0, task_max_score(task));
}

static json_t *report(const Sitting *sitting)
{
    const Examiner *examiner = sitting->examiner;
    json_t *entries = json_array();
    double total = 0;
    for (size_t index = 0; index < sitting->piles->len; index++) {
        const Task *task = assignment_task(examiner->assignment, index);
        const Exam *exam = &sitting->exams[index];
        const Pile *pile = &g_array_index(sitting->piles, Pile, index);
        if (exam->verdict) {
            add_judged(entries, task, pile, exam);
            total += marks_round(task_scale(task, exam->verdict->score));
        } else {
            add_unjudged(entries, examiner->assignment, task, pile);
        }
    }
    json_t *results = json_pack("{so so}", "score", json_from_number(marks_round(total)), "output",
                                json_from_text(examiner->assignment->title));
    json_object_update_new(results,
                           json_pack("{ss ss ss}", "output_format", "text", "test_output_format",
                                     "text", "test_name_format", "text"));
    json_object_set_new(results, "visibility", json_string("visible"));
    json_object_set_new(results, "stdout_visibility", json_string("hidden"));
    json_object_set_new(
        results, "extra_data",
        json_pack("{ss}", "isolation", ISOLATION_NAMES[examiner->engine->box_config->isolation]));
    json_object_set_new(results, "tests", entries);
    return results;
}

/*
 * Under seccomp alone, a program that may start others can run any file that its user can. Without
 * a user for each box, that includes the programs of other boxes: an interactor, or the solver.
 */
static bool exposure_reaches_other_boxes(const BoxConfig *box_config)
{
    bool has_own_users =
        process_can_become(IDENTITY_FIRST_SEPARATE) && process_can_become(IDENTITY_LAST_SEPARATE);
    return box_config->isolation == ISOLATION_SECCOMP && !has_own_users;
}

/* A driver raises the limit on processes too, so only a verdict has the one that was used. */
static bool check_contained(const Sitting *sitting, GError **error)
{
    for (size_t index = 0; index < sitting->piles->len; index++) {
        const Verdict *verdict = sitting->exams[index].verdict;
        if (verdict && verdict->limits.processes > 1) {
            return error_system(error,
                                "%s lets a submission start programs, and here it could start the "
                                "problem's own: this container has only seccomp, and one user for "
                                "all boxes; remove `processes:` or the driver, or grade elsewhere",
                                assignment_task(sitting->examiner->assignment, index)->name);
        }
    }
    return true;
}

json_t *results_make(Examiner *examiner, const char *folder, GError **error)
{
    Upload upload = {.path = (char *)folder, .shown = "the submission", .name = "", .as_sent = ""};
    g_autoptr(GPtrArray) uploads = g_ptr_array_new();
    g_ptr_array_add(uploads, &upload);
    g_autoptr(GArray) piles = sorting_sort(examiner->assignment, examiner->engine->languages,
                                           &(Handin){.uploads = uploads}, NULL);
    g_autofree Exam *exams = g_new0(Exam, piles->len);
    Sitting sitting = {.examiner = examiner, .piles = piles, .exams = exams};
    bool is_exposed = exposure_reaches_other_boxes(examiner->engine->box_config);
    if (is_exposed) {
        examiner->explain_seconds = 0; /* an explanation runs the solver too */
    }
    bool is_sound = pool_for_each(examiner->engine->pool, piles->len, examine, &sitting, error);
    if (is_sound && is_exposed) {
        is_sound = check_contained(&sitting, error);
    }
    json_t *results = is_sound ? report(&sitting) : NULL;
    for (size_t index = 0; index < piles->len; index++) {
        exam_clear(&exams[index]);
    }
    return results;
}
