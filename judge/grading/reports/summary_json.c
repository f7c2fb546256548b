#include "grading/reports/summary_json.h"

#include "grading/marks/final_marks.h"
#include "grading/marks/teacher_marks.h"
#include "report/json.h"

static json_t *start_line(const char *type, const ClassList *class_list, const Student *student)
{
    json_t *line = json_new_line(type);
    json_object_set_new(line, "student", json_from_text(student->person.name));
    json_object_set_new(line, "id", json_from_text(student->person.id));
    json_object_set_new(line, "in_download", json_boolean(student->submitter));
    json_object_set_new(line, "in_sheet",
                        class_list->sheet ? json_boolean(student->row >= 0) : json_null());
    json_object_set_new(line, "group",
                        student->group ? json_from_text(student->group->name) : json_null());
    return line;
}

static json_t *describe_answer(const Task *task, size_t attempt, const StudentAnswer *answer)
{
    json_t *files = json_array();
    for (size_t index = 0; answer->files && index < answer->files->len; index++) {
        json_array_append_new(files, json_from_text(bundle_file(answer->files, index)->name));
    }
    json_t *match = json_object();
    json_object_set_new(match, "problem", json_from_text(task->name));
    json_object_set_new(match, "attempt", json_integer((int)attempt + 1));
    json_object_set_new(match, "files", files);
    json_object_set_new(match, "language",
                        answer->language ? json_from_text(answer->language->id) : json_null());
    json_object_set_new(match, "reason", json_from_text(answer->doubt));
    return match;
}

json_t *summary_json_matches(const ClassList *class_list, const Student *student,
                             SubmissionAnswers *answers)
{
    json_t *matches = json_array();
    for (size_t attempt = 0; attempt < answers->attempt_count; attempt++) {
        for (size_t index = 0; index < class_list->assignment->tasks->len; index++) {
            const Task *task = assignment_task(class_list->assignment, index);
            const StudentAnswer *answer = submission_answers_get(answers, attempt, index);
            json_array_append_new(matches, describe_answer(task, attempt, answer));
        }
    }
    json_t *line = start_line("match", class_list, student);
    json_object_set_new(line, "matches", matches);
    return line;
}

static void put_override_and_comment(json_t *object, TeacherMark teacher, const Student *student,
                                     int task)
{
    g_autofree char *override = teacher_marks_describe(teacher);
    g_autofree char *comments = teacher_marks_comments(student, task);
    json_object_set_new(object, "override", json_from_text(override));
    json_object_set_new(object, "comment", json_from_text(comments));
}

static json_t *describe_mark(const Task *task, const Student *student, int index)
{
    const Mark *mark = &student->marks[index];
    json_t *problem = json_object();
    json_object_set_new(problem, "name", json_from_text(task->name));
    json_object_set_new(problem, "score", json_from_number(mark->score));
    json_object_set_new(problem, "max_score", json_from_number(task_max_score(task)));
    json_object_set_new(problem, "status", json_string(mark_status_name(mark->status)));
    put_override_and_comment(problem, mark->teacher, student, index);
    return problem;
}

json_t *summary_json_marks(const ClassList *class_list, const Student *student)
{
    const Assignment *assignment = class_list->assignment;
    json_t *problems = json_array();
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        const Task *task = assignment_task(assignment, index);
        json_array_append_new(problems, describe_mark(task, student, (int)index));
    }
    g_autofree char *reason = final_marks_reason(assignment, student);
    json_t *late =
        student->late == LATE_UNKNOWN ? json_null() : json_boolean(student->late == LATE_YES);
    json_t *line = start_line("grade", class_list, student);
    json_object_set_new(line, "score", json_from_number(student->score));
    json_object_set_new(line, "max_score", json_from_number(assignment_max_score(assignment)));
    json_object_set_new(line, "late", late);
    json_object_set_new(line, "status", json_string(mark_status_name(student->status)));
    json_object_set_new(line, "reason", json_from_text(reason));
    json_object_set_new(line, "feedback", json_string(student->page));
    put_override_and_comment(line, student->teacher, student, WHOLE_ASSIGNMENT);
    json_object_set_new(line, "problems", problems);
    return line;
}
