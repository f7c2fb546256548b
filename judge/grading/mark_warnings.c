#include "grading/mark_warnings.h"
#include "grading/marks/rounding.h"


/* The mark that an override is about. */
typedef struct {
    TeacherMark teacher;
    double score;
    double most;
} Target;

static Target find_target(const Assignment *assignment, const Student *student, int problem)
{
    if (problem == WHOLE_ASSIGNMENT && assignment->tasks->len > 1) {
        return (Target){student->teacher, student->score, assignment_max_score(assignment)};
    }
    size_t task = MAX(problem, 0);
    const Mark *mark = &student->marks[task];
    return (Target){mark->teacher, mark->score, task_max_score(assignment_task(assignment, task))};
}

/* Why the teacher should check an override, or NULL. */
static char *find_oddity(const ClassList *roll, const Student *student, const Override *override)
{
    Target target = find_target(roll->assignment, student, override->problem);
    const char *name = student->person.name;
    if (override->problem != WHOLE_ASSIGNMENT && student->teacher.is_set) {
        return g_strdup_printf("does not count towards the total of %s, which you have set", name);
    }
    if (class_list_keeps_cell(roll, student)) {
        return g_strdup_printf("is not entered, since the sheet has \"%s\" for %s",
                               class_list_earlier_mark(roll, student), name);
    }
    if (isnan(target.score)) {
        return g_strdup_printf("%s has no mark to change; give a score without a sign", name);
    }
    if (target.score > marks_round(target.most)) {
        return g_strdup_printf("%g is more than the full mark of %g", target.score, target.most);
    }
    /* A spreadsheet drops the sign of +2, and what is left is a small score. */
    if (override->score > 0 && override->score <= target.teacher.before / 2) {
        return g_strdup_printf("lowers the mark of %s from %g to %g; to add, write +%g", name,
                               target.teacher.before, override->score, override->score);
    }
    return NULL;
}

static void warn_of_override(const ClassList *roll, const Override *override)
{
    g_autoptr(GPtrArray) students = class_list_find_students(roll, override->person);
    for (size_t index = 0; index < students->len; index++) {
        g_autofree char *oddity = find_oddity(roll, students->pdata[index], override);
        if (oddity) {
            class_list_warn(roll, OVERRIDES_FILE ":%d: %s", override->line, oddity);
            return;
        }
    }
}

static void warn_of_kept_cell(const ClassList *roll, const Student *student)
{
    const char *cell = class_list_earlier_mark(roll, student);
    g_autofree char *name = student_name_with_id(student);
    g_autofree char *score = marks_format(student->score);
    if (!class_list_keeps_cell(roll, student)) {
        return;
    }
    if (student->standing == STANDING_MISSING) {
        class_list_warn(roll, "%s: handed in nothing, and keeps the sheet's \"%s\"", name, cell);
    } else if (*score) {
        class_list_warn(roll,
                        "%s: keeps the sheet's \"%s\"; clear that cell to enter the mark of %s",
                        name, cell, score);
    } else {
        class_list_warn(roll, "%s: keeps the sheet's \"%s\"", name, cell);
    }
}

static void warn_of_sheet(const ClassList *roll)
{
    g_autoptr(GString) changes = g_string_new(NULL);
    g_autoptr(GString) drafts = g_string_new(NULL);
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = class_list_student(roll, index);
        if (student->row < 0) {
            continue;
        }
        const char *changed = sheet_changed_mark(roll->sheet, student->row);
        if (changed) {
            student_append_name(changes, student);
            g_string_append_printf(changes, " from %s to %s",
                                   class_list_earlier_mark(roll, student), changed);
        }
        if (student->sender && sheet_is_draft(roll->sheet, student->row)) {
            student_append_name(drafts, student);
        }
        warn_of_kept_cell(roll, student);
    }
    if (changes->len > 0) {
        class_list_warn(
            roll, "marks that were in the sheet change, unless you give them as overrides: %s",
            changes->str);
    }
    if (drafts->len > 0) {
        class_list_warn(roll, "these are marked on a draft that they did not submit: %s",
                        drafts->str);
    }
}

static bool lacks_a_time(const ClassList *roll)
{
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = class_list_student(roll, index);
        for (size_t task = 0; task < roll->assignment->tasks->len; task++) {
            const Mark *mark = &student->marks[task];
            if (mark->standing == STANDING_DOUBTFUL && isnan(mark->penalty) && mark->earned > 0) {
                return true;
            }
        }
    }
    return false;
}

void mark_warnings_add(const ClassList *roll)
{
    for (size_t index = 0; index < roll->overrides->len; index++) {
        const Override *override = &g_array_index(roll->overrides, Override, index);
        if (!isnan(override->score) || override->change != 0) {
            warn_of_override(roll, override);
        }
    }
    if (roll->sheet) {
        warn_of_sheet(roll);
    }
    if (lacks_a_time(roll)) {
        class_list_warn(
            roll, "the late policy needs times that the download lacks; give them with --times");
    }
}
