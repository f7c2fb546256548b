#include "grading/pages/reported_pairs.h"

#include "grading/pages/pair_page.h"
#include "grading/similarity/similar_sets.h"

static void clear_reported_pair(void *data)
{
    g_free(((ReportedPair *)data)->page);
}

static void add_starter(GPtrArray *fingerprints, const Languages *languages, const Bundle *files)
{
    for (size_t index = 0; files && index < languages->len; index++) {
        g_ptr_array_add(fingerprints, fingerprints_take(files, languages->pdata[index]));
    }
}

static GPtrArray *fingerprint_starters(const Languages *languages, const Problem *problem,
                                       const GPtrArray *starters)
{
    GPtrArray *fingerprints = g_ptr_array_new_with_free_func((GDestroyNotify)fingerprints_free);
    g_autoptr(GList) included = g_hash_table_get_values(problem->included);
    for (const GList *files = included; files; files = files->next) {
        add_starter(fingerprints, languages, files->data);
    }
    for (size_t index = 0; index < starters->len; index++) {
        add_starter(fingerprints, languages, starters->pdata[index]);
    }
    add_starter(fingerprints, languages, problem->course.starter);
    add_starter(fingerprints, languages, problem->suite.files);
    add_starter(fingerprints, languages, problem->suite.shown_files);
    return fingerprints;
}

/* Sources are not kept, so that memory stays small. Of StudentAnswer. */
static GArray *read_again(const ClassJudge *class_judge, const ClassList *class_list, size_t index,
                          size_t task)
{
    const Student *student = class_list_student(class_list, index);
    const SubmittedAttempt *attempt = student_attempt(student, student->marks[task].attempt);
    return student_answer_read_all(class_list->assignment, class_judge->engine->languages, attempt,
                                   NULL);
}

static bool write_page(const ClassJudge *class_judge, const ClassList *class_list,
                       const PairRanking *ranking, ReportedPair *reported, size_t rank,
                       GError **error)
{
    g_autoptr(GArray) first =
        read_again(class_judge, class_list, reported->pair.first, reported->task);
    g_autoptr(GArray) second =
        read_again(class_judge, class_list, reported->pair.second, reported->task);
    const Bundle *const files[] = {g_array_index(first, StudentAnswer, reported->task).files,
                                   g_array_index(second, StudentAnswer, reported->task).files};
    if (!files[0] || !files[1]) {
        return true;
    }
    g_autoptr(GArray) passages = shared_passages_find(ranking, reported->pair);
    const Task *task = assignment_task(class_list->assignment, reported->task);
    g_autoptr(GBytes) page = pair_page_render(class_list, task, reported->pair, files, passages);
    reported->page = g_strdup_printf("similar/%zu-%zu.html", reported->task + 1, rank + 1);
    return output_folder_write(class_judge->output, reported->page, page, error);
}

static bool add_task(const ClassJudge *class_judge, const ClassList *class_list, size_t task,
                     const GPtrArray *starters, GArray *reported_pairs, GError **error)
{
    g_autoptr(GPtrArray) given =
        fingerprint_starters(class_judge->engine->languages,
                             assignment_task(class_list->assignment, task)->problem, starters);
    g_autoptr(GPtrArray) fingerprints = g_ptr_array_new();
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    for (size_t index = 0; index < class_list->students->len; index++) {
        g_ptr_array_add(fingerprints,
                        class_list_student(class_list, index)->marks[task].fingerprints);
        g_ptr_array_add(groups, (void *)class_list_student(class_list, index)->group);
    }
    g_autoptr(PairRanking) ranking = pair_ranking_new(fingerprints, given, groups);
    const GArray *pairs = ranking->pairs;
    g_autoptr(GArray) places = similar_sets_place_pairs(pairs, class_list->students->len);
    for (size_t rank = 0; rank < pairs->len; rank++) {
        PairPlace place = g_array_index(places, PairPlace, rank);
        ReportedPair reported = {task, g_array_index(pairs, SimilarPair, rank), NULL, place.set};
        if (place.is_shown &&
            !write_page(class_judge, class_list, ranking, &reported, rank, error)) {
            g_free(reported.page);
            return false;
        }
        g_array_append_val(reported_pairs, reported);
    }
    return true;
}

static int compare_similarity(const void *a, const void *b)
{
    double first = ((const ReportedPair *)a)->pair.similarity;
    double second = ((const ReportedPair *)b)->pair.similarity;
    return (first < second) - (first > second);
}

GArray *reported_pairs_find(const ClassJudge *class_judge, const ClassList *class_list,
                            const GPtrArray *starters, GError **error)
{
    g_autoptr(GArray) reported_pairs = g_array_new(FALSE, FALSE, sizeof(ReportedPair));
    g_array_set_clear_func(reported_pairs, clear_reported_pair);
    for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
        if (!add_task(class_judge, class_list, task, starters, reported_pairs, error)) {
            return NULL;
        }
    }
    g_array_sort(reported_pairs, compare_similarity);
    return g_steal_pointer(&reported_pairs);
}
