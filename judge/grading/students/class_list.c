#include "grading/students/class_list.h"

ClassList *class_list_new(const Assignment *assignment, const char *out)
{
    ClassList *class_list = g_new(ClassList, 1);
    *class_list = (ClassList){
        .assignment = assignment,
        .students = g_array_new(FALSE, FALSE, sizeof(Student)),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .previous = previous_run_read(out),
    };
    return class_list;
}

Student *class_list_add_student(ClassList *class_list, Person person, int row)
{
    Student student = {
        .person = person,
        .row = row,
        .due = class_list->assignment->due,
        .overrides = g_ptr_array_new(),
        .marks = g_new0(Mark, class_list->assignment->tasks->len),
    };
    g_array_append_val(class_list->students, student);
    return class_list_student(class_list, class_list->students->len - 1);
}

Student *class_list_student(const ClassList *class_list, size_t index)
{
    return &g_array_index(class_list->students, Student, index);
}

size_t class_list_count(const ClassList *class_list, MarkStatus status)
{
    size_t count = 0;
    for (size_t index = 0; index < class_list->students->len; index++) {
        count += class_list_student(class_list, index)->status == status;
    }
    return count;
}

size_t class_list_count_partly_compiled(const ClassList *class_list)
{
    size_t count = 0;
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        bool has_failed = false;
        for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
            has_failed = has_failed || student->marks[task].status == MARK_NOT_COMPILED;
        }
        count += has_failed && student->status != MARK_NOT_COMPILED;
    }
    return count;
}

bool class_list_shares_with_previous(const ClassList *class_list, size_t index)
{
    const Submitter *submitter = class_list_student(class_list, index)->submitter;
    return submitter && index > 0 &&
           class_list_student(class_list, index - 1)->submitter == submitter;
}

size_t class_list_count_sharers(const ClassList *class_list, size_t first)
{
    size_t end = first + 1;
    while (end < class_list->students->len && class_list_shares_with_previous(class_list, end)) {
        end++;
    }
    return end - first;
}

bool class_list_is_group(const ClassList *class_list, int person)
{
    return person >= (int)class_list->students->len;
}

GPtrArray *class_list_find_students(const ClassList *class_list, int person)
{
    GPtrArray *students = g_ptr_array_new();
    if (!class_list_is_group(class_list, person)) {
        g_ptr_array_add(students, class_list_student(class_list, person));
        return students;
    }
    const StudentGroup *group = class_list->groups->list->pdata[person - class_list->students->len];
    for (size_t index = 0; index < class_list->students->len; index++) {
        if (class_list_student(class_list, index)->group == group) {
            g_ptr_array_add(students, class_list_student(class_list, index));
        }
    }
    return students;
}

void class_list_warn(const ClassList *class_list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(class_list->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void class_list_count_codes(const ClassList *class_list, size_t task, size_t test, unsigned *counts)
{
    for (size_t student = 0; student < class_list->students->len; student++) {
        const guint8 *codes = class_list_student(class_list, student)->marks[task].codes;
        counts[codes ? codes[test] : VERDICT_NOT_RUN]++;
    }
}

bool class_list_is_unlisted(const ClassList *class_list, const Student *student)
{
    return class_list->sheet && student->row < 0;
}

bool class_list_is_excused(const ClassList *class_list, const Student *student)
{
    if (student->is_excused) {
        return true;
    }
    return class_list->sheet && student->row >= 0 &&
           sheet_is_excused(class_list->sheet, student->row);
}

const char *class_list_earlier_mark(const ClassList *class_list, const Student *student)
{
    return class_list->sheet && student->row >= 0
               ? sheet_earlier_mark(class_list->sheet, student->row)
               : "";
}

bool class_list_keeps_cell(const ClassList *class_list, const Student *student)
{
    if (class_list_is_excused(class_list, student)) {
        return true;
    }
    return student->status == MARK_MISSING && *class_list_earlier_mark(class_list, student);
}

void class_list_free(ClassList *class_list)
{
    for (size_t index = 0; index < class_list->students->len; index++) {
        student_clear(class_list_student(class_list, index), class_list->assignment->tasks->len);
    }
    g_array_unref(class_list->students);
    g_ptr_array_unref(class_list->warnings);
    g_clear_pointer(&class_list->overrides, g_array_unref);
    g_clear_pointer(&class_list->groups, student_groups_free);
    g_clear_pointer(&class_list->roster, sheet_free);
    g_clear_pointer(&class_list->download, download_free);
    g_clear_pointer(&class_list->previous, previous_run_free);
    g_free(class_list);
}
