#include "grading/marks/mark_warnings.h"

#include "grading/marks/points.h"

/* The mark that an override is about. */
typedef struct {
    TeacherMark teacher;
    double score;
    double most;
} OverriddenMark;

static OverriddenMark find_target(const Assignment *assignment, const Student *student, int problem)
{
    if (problem == WHOLE_ASSIGNMENT && !assignment_is_one_mark(assignment)) {
        return (OverriddenMark){student->teacher, student->score, assignment_max_score(assignment)};
    }
    size_t task = MAX(problem, 0);
    const Mark *mark = &student->marks[task];
    return (OverriddenMark){mark->teacher, mark->score,
                            task_max_score(assignment_task(assignment, task))};
}

/* Why the teacher should check an override, or NULL. */
static char *describe_odd_override(const ClassList *class_list, const Student *student,
                                   const Override *override)
{
    OverriddenMark target = find_target(class_list->assignment, student, override->problem);
    const char *name = student->person.name;
    if (override->problem != WHOLE_ASSIGNMENT && student->teacher.is_set) {
        return g_strdup_printf("does not count towards the total of %s, which you have set", name);
    }
    if (class_list_keeps_cell(class_list, student)) {
        return g_strdup_printf("is not entered, since the sheet has \"%s\" for %s",
                               class_list_earlier_mark(class_list, student), name);
    }
    if (isnan(target.score)) {
        return g_strdup_printf("%s has no mark to change; give a score without a sign", name);
    }
    if (target.score > points_round(target.most)) {
        return g_strdup_printf("%g is more than the full mark of %g", target.score, target.most);
    }
    /* A spreadsheet drops the sign of +2, and what is left is a small score. */
    if (override->score > 0 && override->score <= target.teacher.before / 2) {
        return g_strdup_printf("lowers the mark of %s from %g to %g; to add, write +%g", name,
                               target.teacher.before, override->score, override->score);
    }
    return NULL;
}

static void warn_of_override(const ClassList *class_list, const Override *override)
{
    g_autoptr(GPtrArray) students = class_list_find_students(class_list, override->person);
    for (size_t index = 0; index < students->len; index++) {
        g_autofree char *oddity =
            describe_odd_override(class_list, students->pdata[index], override);
        if (oddity) {
            class_list_warn(class_list, OVERRIDES_FILE ":%d: %s", override->line, oddity);
            return;
        }
    }
}

static void warn_of_kept_cell(const ClassList *class_list, const Student *student)
{
    const char *cell = class_list_earlier_mark(class_list, student);
    g_autofree char *name = student_name_with_id(student);
    g_autofree char *score = points_format(student->score);
    if (!class_list_keeps_cell(class_list, student)) {
        return;
    }
    if (student->status == MARK_MISSING) {
        class_list_warn(class_list, "%s: handed in nothing, and keeps the sheet's \"%s\"", name,
                        cell);
    } else if (*score) {
        class_list_warn(class_list,
                        "%s: keeps the sheet's \"%s\"; clear that cell to enter the mark of %s",
                        name, cell, score);
    } else {
        class_list_warn(class_list, "%s: keeps the sheet's \"%s\"", name, cell);
    }
}

static void warn_of_sheet(const ClassList *class_list)
{
    g_autoptr(GString) changes = g_string_new(NULL);
    g_autoptr(GString) drafts = g_string_new(NULL);
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (student->row < 0) {
            continue;
        }
        const char *changed = sheet_changed_mark(class_list->sheet, student->row);
        if (changed) {
            student_append_name(changes, student);
            g_string_append_printf(changes, " from %s to %s",
                                   class_list_earlier_mark(class_list, student), changed);
        }
        if (student->submitter && sheet_is_draft(class_list->sheet, student->row)) {
            student_append_name(drafts, student);
        }
        warn_of_kept_cell(class_list, student);
    }
    if (changes->len > 0) {
        class_list_warn(
            class_list,
            "marks that were in the sheet change, unless you give them as overrides: %s",
            changes->str);
    }
    if (drafts->len > 0) {
        class_list_warn(class_list, "these are marked on a draft that they did not submit: %s",
                        drafts->str);
    }
}

static bool lacks_a_time(const ClassList *class_list)
{
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
            const Mark *mark = &student->marks[task];
            if (mark->status == MARK_NEEDS_A_LOOK && isnan(mark->penalty) && mark->earned > 0) {
                return true;
            }
        }
    }
    return false;
}

static void warn_of_broken_rules(const ClassList *class_list, size_t task)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (student->marks[task].breaks_rule && !student->marks[task].teacher.is_set) {
            student_append_name(names, student);
        }
    }
    if (names->len > 0) {
        class_list_warn(class_list, "%s: these get 0 for a banned or required construct: %s",
                        assignment_task(class_list->assignment, task)->name, names->str);
    }
}

void mark_warnings_add(const ClassList *class_list)
{
    for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
        warn_of_broken_rules(class_list, task);
    }
    for (size_t index = 0; index < class_list->overrides->len; index++) {
        const Override *override = &g_array_index(class_list->overrides, Override, index);
        if (!isnan(override->score) || override->change != 0) {
            warn_of_override(class_list, override);
        }
    }
    if (class_list->sheet) {
        warn_of_sheet(class_list);
    }
    if (lacks_a_time(class_list)) {
        class_list_warn(
            class_list,
            "the late policy needs times that the download lacks; give them with --times");
    }
}
