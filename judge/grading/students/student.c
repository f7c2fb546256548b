#include "grading/students/student.h"

const char *mark_status_name(MarkStatus status)
{
    static const char *const NAMES[] = {"missing", "did not compile", "graded", "needs a look"};
    return NAMES[status];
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

size_t student_attempt_count(const Student *student)
{
    return student->submitter ? student->submitter->attempts->len : 0;
}

SubmittedAttempt *student_attempt(const Student *student, size_t index)
{
    return submitter_attempt(student->submitter, index);
}

void mark_clear(Mark *mark)
{
    g_clear_pointer(&mark->doubt, g_free);
    g_clear_pointer(&mark->judge_error, g_free);
    g_clear_pointer(&mark->suggestion, g_free);
    g_clear_pointer(&mark->codes, g_free);
    g_clear_pointer(&mark->fingerprints, fingerprints_free);
}

Mark mark_copy(const Mark *mark, size_t tests)
{
    Mark copy = *mark;
    copy.doubt = g_strdup(mark->doubt);
    copy.judge_error = g_strdup(mark->judge_error);
    copy.suggestion = g_strdup(mark->suggestion);
    copy.codes = g_memdup2(mark->codes, tests);
    copy.fingerprints = NULL;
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
