#include "grading/pages/similar_list.h"

#include "grading/pages/page.h"
#include "grading/similarity/similar_sets.h"
#include "report/json.h"

static json_t *name_problem(const ClassList *class_list, const ReportedPair *reported)
{
    return json_from_text(assignment_task(class_list->assignment, reported->task)->name);
}

static json_t *view_pair(const ClassList *class_list, const ReportedPair *reported)
{
    SimilarPair pair = reported->pair;
    json_t *view = json_object();
    page_put(view, "problem", name_problem(class_list, reported));
    page_put(view, "percent", page_percent(pair.similarity));
    page_put(view, "first",
             json_from_text(student_author(class_list_student(class_list, pair.first)).name));
    page_put(view, "second",
             json_from_text(student_author(class_list_student(class_list, pair.second)).name));
    page_put(view, "page", json_string(reported->page));
    return view;
}

/* `pairs` is of ReportedPair, as sort_into_sets gives them. */
static json_t *list_members(const ClassList *class_list, const GPtrArray *pairs)
{
    g_autofree bool *is_member = g_new0(bool, class_list->students->len);
    for (size_t index = 0; index < pairs->len; index++) {
        const ReportedPair *reported = pairs->pdata[index];
        is_member[reported->pair.first] = true;
        is_member[reported->pair.second] = true;
    }
    json_t *members = json_array();
    for (size_t index = 0; index < class_list->students->len; index++) {
        if (is_member[index]) {
            json_array_append_new(members, page_author(class_list_student(class_list, index)));
        }
    }
    return members;
}

static json_t *list_pairs_with_pages(const ClassList *class_list, const GPtrArray *pairs)
{
    json_t *list = json_array();
    for (size_t index = 0; index < pairs->len; index++) {
        const ReportedPair *reported = pairs->pdata[index];
        if (reported->page) {
            json_array_append_new(list, view_pair(class_list, reported));
        }
    }
    return list;
}

static json_t *view_set(const ClassList *class_list, const GPtrArray *pairs)
{
    json_t *members = list_members(class_list, pairs);
    json_t *shown = list_pairs_with_pages(class_list, pairs);
    json_t *view = json_object();
    page_put(view, "problem", name_problem(class_list, pairs->pdata[0]));
    page_put(view, "size", json_integer((json_int_t)json_array_size(members)));
    page_put(view, "members", members);
    page_put(view, "is_one_pair", json_boolean(pairs->len == 1));
    page_put(view, "pairs", shown);
    page_put(view, "pair_count", json_integer(pairs->len));
    page_put(view, "shown_count", json_integer((json_int_t)json_array_size(shown)));
    page_put(view, "has_more", json_boolean(json_array_size(shown) < pairs->len));
    return view;
}

/* Puts each pair in `others` or in its own array of `sets`, which are in order of first pair. */
static void sort_into_sets(const GArray *reported_pairs, GPtrArray *sets, GPtrArray *others)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < reported_pairs->len; index++) {
        ReportedPair *reported = &g_array_index(reported_pairs, ReportedPair, index);
        if (reported->set == 0) {
            g_ptr_array_add(others, reported);
            continue;
        }
        g_autofree char *key = g_strdup_printf("%zu %zu", reported->task, reported->set);
        GPtrArray *set = g_hash_table_lookup(by_key, key);
        if (!set) {
            set = g_ptr_array_new();
            g_ptr_array_add(sets, set);
            g_hash_table_insert(by_key, g_steal_pointer(&key), set);
        }
        g_ptr_array_add(set, reported);
    }
}

json_t *similar_list_make(const ClassList *class_list, const GArray *reported_pairs)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    sort_into_sets(reported_pairs, sets, others);
    json_t *list = json_array();
    for (size_t index = 0; index < sets->len; index++) {
        json_array_append_new(list, view_set(class_list, sets->pdata[index]));
    }
    json_t *view = json_object();
    page_put(view, "min_percent", page_percent(SIMILAR_SETS_MIN_SIMILARITY));
    page_put(view, "set_count", json_integer(sets->len));
    page_put(view, "sets", list);
    page_put(view, "others", list_pairs_with_pages(class_list, others));
    return view;
}
