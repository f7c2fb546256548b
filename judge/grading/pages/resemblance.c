#include "grading/pages/resemblance.h"

#include "grading/similarity/sets.h"
#include "grading/pages/pair_page.h"

static void resemblance_clear(void *data)
{
    g_free(((Resemblance *)data)->page);
}

static void add_starter(GPtrArray *prints, const Languages *languages, const Bundle *files)
{
    for (size_t index = 0; files && index < languages->len; index++) {
        g_ptr_array_add(prints, prints_take(files, languages->pdata[index]));
    }
}

static GPtrArray *print_starters(const Languages *languages, const Problem *problem,
                                 const GPtrArray *starters)
{
    GPtrArray *prints = g_ptr_array_new_with_free_func((GDestroyNotify)prints_free);
    g_autoptr(GList) included = g_hash_table_get_values(problem->included);
    for (const GList *files = included; files; files = files->next) {
        add_starter(prints, languages, files->data);
    }
    for (size_t index = 0; index < starters->len; index++) {
        add_starter(prints, languages, starters->pdata[index]);
    }
    add_starter(prints, languages, problem->course.starter);
    return prints;
}

/* Sources are not kept, so that memory stays small. Of Pile. */
static GArray *read_again(const Examiner *examiner, const ClassList *roll, size_t index,
                          size_t task)
{
    const Student *student = class_list_student(roll, index);
    const Handin *handin = student_handin(student, student->marks[task].handin);
    return sorting_sort(roll->assignment, examiner->engine->languages, handin, NULL);
}

static bool write_page(const Examiner *examiner, const ClassList *roll, const Likeness *likeness,
                       Resemblance *each, size_t rank, GError **error)
{
    g_autoptr(GArray) first = read_again(examiner, roll, each->pair.first, each->task);
    g_autoptr(GArray) second = read_again(examiner, roll, each->pair.second, each->task);
    const Bundle *const files[] = {g_array_index(first, Pile, each->task).files,
                                   g_array_index(second, Pile, each->task).files};
    if (!files[0] || !files[1]) {
        return true;
    }
    g_autoptr(GArray) passages = likeness_passages(likeness, each->pair);
    const Task *task = assignment_task(roll->assignment, each->task);
    g_autoptr(GBytes) page = page_pair(roll, task, each->pair, files, passages);
    each->page = g_strdup_printf("similar/%zu-%zu.html", each->task + 1, rank + 1);
    return output_folder_write(examiner->shelf, each->page, page, error);
}

static bool add_task(const Examiner *examiner, const ClassList *roll, size_t task,
                     const GPtrArray *starters, GArray *resemblances, GError **error)
{
    g_autoptr(GPtrArray) given = print_starters(
        examiner->engine->languages, assignment_task(roll->assignment, task)->problem, starters);
    g_autoptr(GPtrArray) prints = g_ptr_array_new();
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    for (size_t index = 0; index < roll->students->len; index++) {
        g_ptr_array_add(prints, class_list_student(roll, index)->marks[task].prints);
        g_ptr_array_add(groups, (void *)class_list_student(roll, index)->group);
    }
    g_autoptr(Likeness) likeness = likeness_new(prints, given, groups);
    const GArray *pairs = likeness->pairs;
    g_autoptr(GArray) places = sets_place_pairs(pairs, roll->students->len);
    for (size_t rank = 0; rank < pairs->len; rank++) {
        PairPlace place = g_array_index(places, PairPlace, rank);
        Resemblance each = {task, g_array_index(pairs, Pair, rank), NULL, place.set};
        if (place.is_shown && !write_page(examiner, roll, likeness, &each, rank, error)) {
            g_free(each.page);
            return false;
        }
        g_array_append_val(resemblances, each);
    }
    return true;
}

static int compare_similarity(const void *a, const void *b)
{
    double first = ((const Resemblance *)a)->pair.similarity;
    double second = ((const Resemblance *)b)->pair.similarity;
    return (first < second) - (first > second);
}

GArray *resemblance_find(const Examiner *examiner, const ClassList *roll, const GPtrArray *starters,
                         GError **error)
{
    g_autoptr(GArray) resemblances = g_array_new(FALSE, FALSE, sizeof(Resemblance));
    g_array_set_clear_func(resemblances, resemblance_clear);
    for (size_t task = 0; task < roll->assignment->tasks->len; task++) {
        if (!add_task(examiner, roll, task, starters, resemblances, error)) {
            return NULL;
        }
    }
    g_array_sort(resemblances, compare_similarity);
    return g_steal_pointer(&resemblances);
}
