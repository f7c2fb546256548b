#include "grading/class_list.h"

const char *standing_name(Standing standing)
{
    static const char *const NAMES[] = {"missing", "did not compile", "graded", "needs a look"};
    return NAMES[standing];
}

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

size_t class_list_count_sharers(const ClassList *roll, size_t first)
{
    const Sender *sender = class_list_student(roll, first)->sender;
    size_t end = first + 1;
    while (sender && end < roll->students->len && class_list_student(roll, end)->sender == sender) {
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

char *student_name_with_id(const Student *student)
{
    Person person = student->person;
    if (!*person.name) {
        return g_strdup(person.id);
    }
    return person_has_platform_id(person) ? g_strdup_printf("%s (%s)", person.name, person.id)
                                          : g_strdup(person.name);
}

void student_append_name(GString *list, const Student *student)
{
    g_autofree char *name = student_name_with_id(student);
    g_string_append_printf(list, "%s%s", list->len > 0 ? "; " : "", name);
}

const StudentGroup *student_shared_group(const Student *student)
{
    if (student->sharing == SHARING_NONE || student->sharing == SHARING_UNKNOWN) {
        return NULL;
    }
    return student->group;
}

Person student_author(const Student *student)
{
    const StudentGroup *group = student_shared_group(student);
    return group ? (Person){"", group->name} : student->person;
}

size_t student_handin_count(const Student *student)
{
    return student->sender ? student->sender->handins->len : 0;
}

Handin *student_handin(const Student *student, size_t index)
{
    return &g_array_index(student->sender->handins, Handin, index);
}

void mark_clear(Mark *mark)
{
    g_clear_pointer(&mark->trouble, g_free);
    g_clear_pointer(&mark->fault, g_free);
    g_clear_pointer(&mark->suggestion, g_free);
    g_clear_pointer(&mark->codes, g_free);
    g_clear_pointer(&mark->prints, prints_free);
}

Mark mark_copy(const Mark *mark, size_t tests)
{
    Mark copy = *mark;
    copy.trouble = g_strdup(mark->trouble);
    copy.fault = g_strdup(mark->fault);
    copy.suggestion = g_strdup(mark->suggestion);
    copy.codes = g_memdup2(mark->codes, tests);
    copy.prints = NULL;
    return copy;
}

void student_clear(Student *student, size_t tasks)
{
    for (size_t task = 0; task < tasks; task++) {
        mark_clear(&student->marks[task]);
    }
    g_free(student->marks);
    g_free(student->page);
    g_free(student->unused_files);
    g_ptr_array_unref(student->overrides);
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
