#include "grading/pages/class_page.h"

#include "base/file.h"
#include "grading/pages/class_table.h"
#include "grading/pages/page.h"
#include "grading/pages/similar_list.h"
#include "grading/reports/advice.h"
#include "report/json.h"
#include "report/reveal.h"

FILE_EMBED(PAGE_CLASS, "judge/grading/pages/web/class.html");

enum { BINS = 10, SHOWN_FAILURES = 8 };

/* How many failed one test in one way. */
typedef struct {
    const Task *task;
    const Test *test;
    VerdictCode code;
    unsigned failures;
} TestFailures;

static int compare_scores(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Of those who handed something in and have a mark, ascending. */
static GArray *list_scores(const ClassList *class_list)
{
    GArray *scores = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (student->status != MARK_MISSING && !isnan(student->score)) {
            g_array_append_val(scores, student->score);
        }
    }
    g_array_sort(scores, compare_scores);
    return scores;
}

static json_t *list_bins(const GArray *scores, double max_score)
{
    double top = isfinite(max_score) ? max_score : 0;
    if (top == 0 && scores->len > 0) {
        top = g_array_index(scores, double, scores->len - 1);
    }
    top = top > 0 ? top : 1;
    int counts[BINS] = {0};
    int tallest = 1;
    for (size_t index = 0; index < scores->len; index++) {
        int bin =
            (int)fmax(fmin(g_array_index(scores, double, index) / top * BINS + 1e-9, BINS - 1), 0);
        counts[bin]++;
        tallest = MAX(tallest, counts[bin]);
    }
    json_t *bins = json_array();
    for (int bin = 0; bin < BINS; bin++) {
        json_array_append_new(bins, json_pack("{si si so so}", "count", counts[bin], "height",
                                              counts[bin] * 100 / tallest, "from",
                                              page_score(top * bin / BINS), "to",
                                              page_score(top * (bin + 1) / BINS)));
    }
    return bins;
}

static json_t *count_status(const ClassList *class_list, MarkStatus status)
{
    return json_integer((json_int_t)class_list_count(class_list, status));
}

static json_t *summarise(const ClassList *class_list, const GArray *scores)
{
    const double *sorted = (const double *)scores->data;
    size_t count = scores->len;
    double sum = 0;
    for (size_t index = 0; index < count; index++) {
        sum += sorted[index];
    }
    size_t uncompiled = class_list_count(class_list, MARK_NOT_COMPILED) +
                        class_list_count_partly_compiled(class_list);
    double median = count > 0 ? (sorted[(count - 1) / 2] + sorted[count / 2]) / 2 : NAN;
    json_t *view = json_object();
    page_put(view, "all", json_integer(class_list->students->len));
    page_put(view, "graded", count_status(class_list, MARK_GRADED));
    page_put(view, "uncompiled", json_integer((json_int_t)uncompiled));
    page_put(view, "partly_compiled",
             json_integer((json_int_t)class_list_count_partly_compiled(class_list)));
    page_put(view, "missing", count_status(class_list, MARK_MISSING));
    page_put(view, "doubtful", count_status(class_list, MARK_NEEDS_A_LOOK));
    page_put(view, "mean", page_score(count > 0 ? sum / (double)count : NAN));
    page_put(view, "median", page_score(median));
    return view;
}

static void add_test_failures(const ClassList *class_list, size_t index, size_t test,
                              GArray *all_failed)
{
    const Task *task = assignment_task(class_list->assignment, index);
    unsigned counts[VERDICT_NOT_RUN + 1] = {0};
    class_list_count_codes(class_list, index, test, counts);
    for (VerdictCode code = VERDICT_WA; code < VERDICT_JE; code++) {
        TestFailures failed = {task, problem_test(task->problem, test), code, counts[code]};
        if (failed.failures > 0) {
            g_array_append_val(all_failed, failed);
        }
    }
}

static int compare_failures(const void *a, const void *b)
{
    return (int)((const TestFailures *)b)->failures - (int)((const TestFailures *)a)->failures;
}

static json_t *view_failures(const ClassList *class_list, const TestFailures *failed)
{
    json_t *view = json_object();
    page_put(view, "problem", json_from_text(failed->task->name));
    page_put(view, "test", json_from_text(reveal_title(failed->test)));
    page_put(view, "count", json_integer(failed->failures));
    page_put(view, "width", json_integer(failed->failures * 100 / class_list->students->len));
    page_put(view, "code", json_string(verdict_code_name(failed->code)));
    page_put(view, "words", json_string(verdict_code_words(failed->code)));
    return view;
}

static json_t *list_failures(const ClassList *class_list)
{
    g_autoptr(GArray) all_failed = g_array_new(FALSE, FALSE, sizeof(TestFailures));
    for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
        for (size_t test = 0;
             test < assignment_task(class_list->assignment, task)->problem->tests->len; test++) {
            add_test_failures(class_list, task, test, all_failed);
        }
    }
    g_array_sort(all_failed, compare_failures);
    json_t *failures = json_array();
    for (size_t index = 0; index < MIN(all_failed->len, SHOWN_FAILURES); index++) {
        json_array_append_new(
            failures, view_failures(class_list, &g_array_index(all_failed, TestFailures, index)));
    }
    return failures;
}

static bool needs_attention(const ClassList *class_list, const Student *student)
{
    return student->status == MARK_NEEDS_A_LOOK || class_list_is_unlisted(class_list, student);
}

static bool has_overrides(G_GNUC_UNUSED const ClassList *class_list, const Student *student)
{
    return student->overrides->len > 0;
}

static bool has_unused_files(G_GNUC_UNUSED const ClassList *class_list, const Student *student)
{
    return student->unused_files != NULL;
}

/* Those of the table's `students` who pass `test`. */
static json_t *choose_students(const ClassList *class_list, const json_t *students,
                               StudentTest *test)
{
    json_t *chosen = json_array();
    for (size_t index = 0; index < class_list->students->len; index++) {
        if (test(class_list, class_list_student(class_list, index))) {
            json_array_append(chosen, json_array_get(students, index));
        }
    }
    return chosen;
}

static json_t *list_warnings(const ClassList *class_list)
{
    json_t *warnings = json_from_texts(class_list->warnings);
    for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
        json_auto_t *own =
            json_from_texts(assignment_task(class_list->assignment, task)->problem->warnings);
        json_array_extend(warnings, own);
    }
    return warnings;
}

static json_t *list_junk(const Download *download)
{
    json_t *names = json_array();
    for (size_t index = 0; index < download->skipped->len; index++) {
        const SkippedEntry *entry = &g_array_index(download->skipped, SkippedEntry, index);
        if (entry->kind == SKIPPED_JUNK) {
            json_array_append_new(names, json_from_text(entry->name));
        }
    }
    return names;
}

GBytes *class_page_render(const ClassList *class_list, const GArray *reported_pairs)
{
    const Assignment *assignment = class_list->assignment;
    double max_score = assignment_max_score(assignment);
    g_autoptr(GArray) scores = list_scores(class_list);
    g_autoptr(GPtrArray) advice = advice_list(class_list);
    json_t *students = class_table_students(class_list);
    json_t *view = json_object();
    page_put(view, "assignment", json_from_text(assignment->title));
    page_put(view, "max_score", page_score(max_score));
    page_put(view, "several", json_boolean(assignment->tasks->len > 1));
    page_put(view, "summary", summarise(class_list, scores));
    page_put(view, "bins", list_bins(scores, max_score));
    page_put(view, "failures", list_failures(class_list));
    page_put(view, "tasks", class_table_tasks(class_list));
    page_put(view, "students", students);
    page_put(view, "advice", json_from_texts(advice));
    page_put(view, "attention", choose_students(class_list, students, needs_attention));
    page_put(view, "warnings", list_warnings(class_list));
    page_put(view, "with_overrides", choose_students(class_list, students, has_overrides));
    page_put(view, "with_unused_files", choose_students(class_list, students, has_unused_files));
    page_put(view, "junk", list_junk(class_list->download));
    page_put(view, "similar", similar_list_make(class_list, reported_pairs));
    return page_render(PAGE_CLASS, view);
}
