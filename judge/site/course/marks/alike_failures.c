#include "site/course/marks/alike_failures.h"

#include "base/json.h"
#include "report/reveal.h"

enum { NAMED_TESTS = 4 };

/* Every failure, as a key. NULL if there is none. */
static char *make_signature(const Task *task, const Mark *mark)
{
    if (mark->status == MARK_NOT_COMPILED || mark->breaks_rule) {
        return g_strdup(mark->breaks_rule ? "breaks a rule" : "does not compile");
    }
    g_autoptr(GString) key = g_string_new(NULL);
    for (size_t index = 0; mark->codes && index < task->problem->tests->len; index++) {
        if (verdict_code_is_failed_test(mark->codes[index])) {
            g_string_append_printf(key, "%zu:%d ", index, mark->codes[index]);
        }
    }
    return key->len > 0 ? g_strdup(key->str) : NULL;
}

/* NULL if no test failed. */
static char *describe_failures(const Task *task, const Mark *mark)
{
    GString *text = g_string_new(NULL);
    unsigned count = 0;
    for (size_t index = 0; mark->codes && index < task->problem->tests->len; index++) {
        if (verdict_code_is_failed_test(mark->codes[index]) && ++count <= NAMED_TESTS) {
            g_string_append_printf(text, "%s%s on %s", count > 1 ? "; " : "",
                                   verdict_code_words(mark->codes[index]),
                                   reveal_title(problem_test(task->problem, index)));
        }
    }
    if (count > NAMED_TESTS) {
        g_string_append_printf(text, "; and %u more", count - NAMED_TESTS);
    }
    return g_string_free(text, count == 0);
}

static void add_sets(GPtrArray *sets, const CourseClass *course_class, size_t place)
{
    const ClassList *class_list = course_class->class_list;
    const Task *task = assignment_task(class_list->assignment, place);
    g_autoptr(GHashTable) by_signature =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        const Mark *mark = &student->marks[place];
        g_autofree char *signature = make_signature(task, mark);
        if (!signature || class_list_shares_with_previous(class_list, index)) {
            continue;
        }
        json_t *set = g_hash_table_lookup(by_signature, signature);
        if (!set) {
            g_autofree char *failures = describe_failures(task, mark);
            set = json_pack("{so so s[]}", "task", json_from_text(task->name), "description",
                            json_from_text(failures ?: signature), "students");
            g_ptr_array_add(sets, set);
            g_hash_table_insert(by_signature, g_steal_pointer(&signature), set);
        }
        json_array_append_new(
            json_object_get(set, "students"),
            json_pack("{sI ss}", "id", (json_int_t)course_class_member(course_class, index)->member,
                      "name", student_author(student).name));
    }
}

static int count_students(const json_t *set)
{
    return (int)json_array_size(json_object_get(set, "students"));
}

static int compare_sizes(const void *a, const void *b)
{
    return count_students(*(json_t *const *)b) - count_students(*(json_t *const *)a);
}

json_t *alike_failures_list(const CourseClass *course_class)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)json_decref);
    for (size_t place = 0; place < course_class->assignment.tasks->len; place++) {
        add_sets(sets, course_class, place);
    }
    g_ptr_array_sort(sets, compare_sizes);
    json_t *list = json_array();
    for (size_t index = 0; index < sets->len && count_students(sets->pdata[index]) > 1; index++) {
        json_array_append(list, sets->pdata[index]);
    }
    return list;
}
