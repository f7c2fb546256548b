#include "grading/students/student.h"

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

size_t student_attempt_count(const Student *student)
{
    return student->submitter ? student->submitter->attempts->len : 0;
}

SubmittedAttempt *student_attempt(const Student *student, size_t index)
{
    return submitter_attempt(student->submitter, index);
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
