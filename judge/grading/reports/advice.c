#include "grading/reports/advice.h"

#include "base/text.h"
#include "report/reveal.h"

/* If fewer students than this fail a test, they may well all be wrong. */
enum { MIN_WRONG_STUDENTS = 3 };

static const Mark *mark_of(const ClassList *class_list, size_t student, size_t task)
{
    return &class_list_student(class_list, student)->marks[task];
}

static const char *plural(unsigned count)
{
    return count == 1 ? "" : "s";
}

static void advise_on_comparison(const ClassList *class_list, size_t index, GPtrArray *advice)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t student = 0; student < class_list->students->len; student++) {
        char *suggestion = mark_of(class_list, student, index)->suggestion;
        if (suggestion) {
            unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, suggestion));
            g_hash_table_insert(counts, suggestion, GUINT_TO_POINTER(count + 1));
        }
    }
    g_autoptr(GList) suggestions = text_sorted_keys(counts);
    for (const GList *each = suggestions; each; each = each->next) {
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, each->data));
        g_ptr_array_add(
            advice,
            g_strdup_printf("%s: the first wrong output of %u student%s is nearly right, as %s.",
                            assignment_task(class_list->assignment, index)->name, count,
                            plural(count), (char *)each->data));
    }
}

static void advise_on_answers(const ClassList *class_list, size_t index, GPtrArray *advice)
{
    const Task *task = assignment_task(class_list->assignment, index);
    for (size_t test = 0; test < task->problem->tests->len; test++) {
        unsigned counts[VERDICT_NOT_RUN + 1] = {0};
        class_list_count_codes(class_list, index, test, counts);
        if (counts[VERDICT_AC] == 0 && counts[VERDICT_WA] >= MIN_WRONG_STUDENTS) {
            g_ptr_array_add(
                advice,
                g_strdup_printf(
                    "%s: nobody passed test \"%s\", and %u students gave another answer. Check "
                    "yours; `judge run` on one of their programs shows the difference.",
                    task->name, reveal_title(problem_test(task->problem, test)),
                    counts[VERDICT_WA]));
            return;
        }
    }
}

static void advise_on_time_limit(const Task *task, GPtrArray *advice)
{
    if (task->problem->limits.source == TIME_LIMIT_KEPT) {
        g_ptr_array_add(advice,
                        g_strdup_printf("%s has a time limit of %.10g s, derived from its "
                                        "solutions. It is kept with these marks until the problem "
                                        "changes or you give --fresh.",
                                        task->name, task->problem->limits.seconds));
    }
}

GPtrArray *advice_list(const ClassList *class_list)
{
    GPtrArray *advice = g_ptr_array_new_with_free_func(g_free);
    for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
        advise_on_time_limit(assignment_task(class_list->assignment, task), advice);
        advise_on_answers(class_list, task, advice);
        advise_on_comparison(class_list, task, advice);
    }
    return advice;
}
