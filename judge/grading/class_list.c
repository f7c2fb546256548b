#include "grading/class_list.h"

Student *class_list_student(const ClassList *roll, size_t index)
{
    return &g_array_index(roll->students, Student, index);
}

size_t class_list_count(const ClassList *roll, Standing standing)
{
    size_t count = 0;
    for (size_t index = 0; index < roll->students->len; index++) {
        count += class_list_student(roll, index)->standing == standing;
    }
    return count;
}

size_t class_list_count_partly_compiled(const ClassList *roll)
{
    size_t count = 0;
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = class_list_student(roll, index);
        bool has_failed = false;
        for (size_t task = 0; task < roll->assignment->tasks->len; task++) {
            has_failed = has_failed || student->marks[task].standing == STANDING_NOT_COMPILED;
        }
        count += has_failed && student->standing != STANDING_NOT_COMPILED;
    }
    return count;
}

bool class_list_shares_with_previous(const ClassList *roll, size_t index)
{
    const Sender *sender = class_list_student(roll, index)->sender;
    return sender && index > 0 && class_list_student(roll, index - 1)->sender == sender;
}

size_t class_list_count_sharers(const ClassList *roll, size_t first)
{
    size_t end = first + 1;
    while (end < roll->students->len && class_list_shares_with_previous(roll, end)) {
        end++;
    }
    return end - first;
}

bool class_list_is_group(const ClassList *roll, int person)
{
    return person >= (int)roll->students->len;
}

GPtrArray *class_list_find_students(const ClassList *roll, int person)
{
    GPtrArray *students = g_ptr_array_new();
    if (!class_list_is_group(roll, person)) {
        g_ptr_array_add(students, class_list_student(roll, person));
        return students;
    }
    const StudentGroup *group = roll->groups->list->pdata[person - roll->students->len];
    for (size_t index = 0; index < roll->students->len; index++) {
        if (class_list_student(roll, index)->group == group) {
            g_ptr_array_add(students, class_list_student(roll, index));
        }
    }
    return students;
}

void class_list_warn(const ClassList *roll, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(roll->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void class_list_count_codes(const ClassList *roll, size_t task, size_t test, unsigned *counts)
{
    for (size_t student = 0; student < roll->students->len; student++) {
        const guint8 *codes = class_list_student(roll, student)->marks[task].codes;
        counts[codes ? codes[test] : VERDICT_NOT_RUN]++;
    }
}

bool class_list_is_unlisted(const ClassList *roll, const Student *student)
{
    return roll->sheet && student->row < 0;
}

bool class_list_is_excused(const ClassList *roll, const Student *student)
{
    return roll->sheet && student->row >= 0 && sheet_is_excused(roll->sheet, student->row);
}

const char *class_list_earlier_mark(const ClassList *roll, const Student *student)
{
    return roll->sheet && student->row >= 0 ? sheet_earlier_mark(roll->sheet, student->row) : "";
}

bool class_list_keeps_cell(const ClassList *roll, const Student *student)
{
    if (class_list_is_excused(roll, student)) {
        return true;
    }
    return student->standing == STANDING_MISSING && *class_list_earlier_mark(roll, student);
}

void class_list_free(ClassList *roll)
{
    for (size_t index = 0; index < roll->students->len; index++) {
        student_clear(class_list_student(roll, index), roll->assignment->tasks->len);
    }
    g_array_unref(roll->students);
    g_ptr_array_unref(roll->warnings);
    g_clear_pointer(&roll->overrides, g_array_unref);
    g_clear_pointer(&roll->groups, groups_free);
    g_clear_pointer(&roll->roster, sheet_free);
    g_clear_pointer(&roll->download, download_free);
    g_clear_pointer(&roll->previous, previous_run_free);
    g_free(roll);
}
