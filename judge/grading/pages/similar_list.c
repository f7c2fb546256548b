#include "grading/pages/similar_list.h"

#include "grading/similarity/sets.h"
#include "report/json.h"
#include "grading/pages/pages.h"

static json_t *name_problem(const ClassList *roll, const Resemblance *resemblance)
{
    return json_from_text(assignment_task(roll->assignment, resemblance->task)->name);
}

static json_t *view_pair(const ClassList *roll, const Resemblance *resemblance)
{
    Pair pair = resemblance->pair;
    json_t *view = json_object();
    page_put(view, "problem", name_problem(roll, resemblance));
    page_put(view, "percent", page_percent(pair.similarity));
    page_put(view, "first",
             json_from_text(student_author(class_list_student(roll, pair.first)).name));
    page_put(view, "second",
             json_from_text(student_author(class_list_student(roll, pair.second)).name));
    page_put(view, "page", json_string(resemblance->page));
    return view;
}

/* `pairs` is of Resemblance, as sort_into_sets gives them. */
static json_t *list_members(const ClassList *roll, const GPtrArray *pairs)
{
    g_autofree bool *is_member = g_new0(bool, roll->students->len);
    for (size_t index = 0; index < pairs->len; index++) {
        const Resemblance *each = pairs->pdata[index];
        is_member[each->pair.first] = true;
        is_member[each->pair.second] = true;
    }
    json_t *members = json_array();
    for (size_t index = 0; index < roll->students->len; index++) {
        if (is_member[index]) {
            json_array_append_new(members, page_author(class_list_student(roll, index)));
        }
    }
    return members;
}

static json_t *list_pairs_with_pages(const ClassList *roll, const GPtrArray *pairs)
{
    json_t *list = json_array();
    for (size_t index = 0; index < pairs->len; index++) {
        const Resemblance *each = pairs->pdata[index];
        if (each->page) {
            json_array_append_new(list, view_pair(roll, each));
        }
    }
    return list;
}

static json_t *view_set(const ClassList *roll, const GPtrArray *pairs)
{
    json_t *members = list_members(roll, pairs);
    json_t *shown = list_pairs_with_pages(roll, pairs);
    json_t *view = json_object();
    page_put(view, "problem", name_problem(roll, pairs->pdata[0]));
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
static void sort_into_sets(const GArray *resemblances, GPtrArray *sets, GPtrArray *others)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < resemblances->len; index++) {
        Resemblance *each = &g_array_index(resemblances, Resemblance, index);
        if (each->set == 0) {
            g_ptr_array_add(others, each);
            continue;
        }
        g_autofree char *key = g_strdup_printf("%zu %zu", each->task, each->set);
        GPtrArray *set = g_hash_table_lookup(by_key, key);
        if (!set) {
            set = g_ptr_array_new();
            g_ptr_array_add(sets, set);
            g_hash_table_insert(by_key, g_steal_pointer(&key), set);
        }
        g_ptr_array_add(set, each);
    }
}

json_t *similar_list_make(const ClassList *roll, const GArray *resemblances)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    sort_into_sets(resemblances, sets, others);
    json_t *list = json_array();
    for (size_t index = 0; index < sets->len; index++) {
        json_array_append_new(list, view_set(roll, sets->pdata[index]));
    }
    json_t *view = json_object();
    page_put(view, "min_percent", page_percent(SETS_MIN_SIMILARITY));
    page_put(view, "set_count", json_integer(sets->len));
    page_put(view, "sets", list);
    page_put(view, "others", list_pairs_with_pages(roll, others));
    return view;
}
