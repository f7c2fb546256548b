#include "grading/reports/summary.h"

#include "base/terminal.h"
#include "grading/marks/final_marks.h"
#include "grading/marks/points.h"
#include "grading/marks/teacher_marks.h"
#include "grading/pages/feedback_zip.h"
#include "grading/reports/advice.h"
#include "grading/reports/summary_json.h"
#include "report/json.h"

enum { MAX_NAME_WIDTH = 40, SCORE_WIDTH = 8, LISTED_STUDENTS = 40, REASON_LINES = 4 };

static int find_name_width(const ClassList *class_list)
{
    int width = 0;
    for (size_t index = 0; index < class_list->students->len; index++) {
        g_autofree char *name = student_name_with_id(class_list_student(class_list, index));
        width = MAX(width, terminal_width(name));
    }
    return MIN(width, MAX_NAME_WIDTH) + 2;
}

void summary_print_heading(const ClassList *class_list)
{
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", class_list->assignment->title);
    printf(": %u student%s", class_list->students->len, class_list->students->len == 1 ? "" : "s");
    if (class_list->groups->list->len > 0) {
        printf(" in %u group%s", class_list->groups->list->len,
               class_list->groups->list->len == 1 ? "" : "s");
    }
    printf("; %s\n\n", platform_name(class_list->download->platform));
}

static bool is_absent(G_GNUC_UNUSED const ClassList *class_list, const Student *student)
{
    return !student->submitter && !student->doubt && !student->doubt_if_missing;
}

static bool is_perhaps_absent(const ClassList *class_list, const Student *student)
{
    return !student->submitter && !is_absent(class_list, student);
}

static void print_names(const ClassList *class_list, StudentTest *is_listed, const char *heading)
{
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (is_listed(class_list, student)) {
            g_autofree char *name = student_name_with_id(student);
            terminal_print(stdout, STYLE_NOTICE, "%s", heading);
            terminal_cell(stdout, STYLE_PLAIN, 0, "  %s", name);
            putchar('\n');
            heading = "";
        }
    }
}

void summary_print_unmatched(const ClassList *class_list)
{
    print_names(class_list, is_absent,
                "\nIn the class but not in the download, and given 0 unless already marked:\n");
    print_names(class_list, is_perhaps_absent,
                "\nIn the class but not found in the download, and left as they were:\n");
    print_names(class_list, class_list_is_unlisted, "\nIn the download but not in the sheet:\n");
}

static void print_student(const ClassList *class_list, const Student *student, int name_width)
{
    static const TerminalStyle STYLES[] = {STYLE_FAINT, STYLE_BAD, STYLE_GOOD, STYLE_NOTICE};
    g_autofree char *name = student_name_with_id(student);
    g_autofree char *score = points_format(student->score);
    g_autofree char *reason = final_marks_reason(class_list->assignment, student);
    g_autofree char *overrides = teacher_marks_join_overrides(class_list->assignment, student);
    g_autofree char *not_compiled = final_marks_name_not_compiled(class_list->assignment, student);
    terminal_cell(stdout, STYLE_PLAIN, name_width, "%s ", name);
    terminal_cell(stdout, STYLE_BOLD, -SCORE_WIDTH, "%s", score);
    terminal_print(stdout, STYLES[student->status], "  %s", mark_status_name(student->status));
    if (*not_compiled && student->status != MARK_NOT_COMPILED) {
        terminal_cell(stdout, STYLE_BAD, 0, ", %s did not compile", not_compiled);
    }
    puts(student->late == LATE_YES ? ", late" : "");
    terminal_block(stdout, 4, overrides ?: "", REASON_LINES);
    terminal_block(stdout, 4, reason, REASON_LINES);
}

static void print_file(const char *out, const char *name, const char *words, const char *more)
{
    g_autofree char *path = g_build_filename(out, name, NULL);
    terminal_cell(stdout, STYLE_PLAIN, terminal_width(out) + (int)sizeof GRADEBOOK_FILE + 4, "  %s",
                  path);
    terminal_print(stdout, STYLE_FAINT, "%s%s\n", words, more);
}

static void print_remembered(const ClassList *class_list)
{
    unsigned count = 0;
    for (size_t index = 0; index < class_list->students->len; index++) {
        for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
            count += class_list_student(class_list, index)->marks[task].is_remembered;
        }
    }
    if (count > 0) {
        printf(
            "remembered from an earlier run, with their timings: %u; --fresh judges them again\n",
            count);
    }
}

static void print_totals(const ClassList *class_list, const char *out, int judged_count)
{
    static const MarkStatus ORDER[] = {MARK_GRADED, MARK_NOT_COMPILED, MARK_MISSING,
                                       MARK_NEEDS_A_LOOK};
    const char *separator = "\n";
    for (size_t index = 0; index < G_N_ELEMENTS(ORDER); index++) {
        size_t count = class_list_count(class_list, ORDER[index]);
        if (count > 0) {
            printf("%s%s: %zu", separator, mark_status_name(ORDER[index]), count);
            separator = ", ";
        }
    }
    if (class_list_count_partly_compiled(class_list) > 0) {
        printf("; some problem did not compile: %zu", class_list_count_partly_compiled(class_list));
    }
    printf("; newly judged: %d\n", judged_count);
    print_remembered(class_list);
    print_file(out, CLASS_PAGE, "the class at a glance", "");
    print_file(out, GRADES_FILE, "the marks", "");
    if (class_list->sheet) {
        print_file(out, GRADEBOOK_FILE, "to import; the marks are under ",
                   sheet_column(class_list->sheet));
    }
    if (feedback_zip_is_taken_by(class_list->download->platform)) {
        print_file(out, FEEDBACK_ZIP, "to upload to ",
                   platform_name(class_list->download->platform));
    }
}

static void print_advice(const ClassList *class_list)
{
    g_autoptr(GPtrArray) advice = advice_list(class_list);
    for (size_t index = 0; index < advice->len; index++) {
        terminal_print(stdout, STYLE_NOTICE, "%snote:", index == 0 ? "\n" : "");
        terminal_cell(stdout, STYLE_PLAIN, 0, " %s", (const char *)advice->pdata[index]);
        putchar('\n');
    }
}

static void print_marks(const ClassList *class_list, const char *out, int judged_count)
{
    int name_width = find_name_width(class_list);
    summary_print_heading(class_list);
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (class_list->students->len <= LISTED_STUDENTS || student->status == MARK_NEEDS_A_LOOK) {
            print_student(class_list, student, name_width);
        }
    }
    summary_print_unmatched(class_list);
    print_advice(class_list);
    print_totals(class_list, out, judged_count);
}

void summary_print_marks(const ClassList *class_list, const char *out, int judged_count, bool json)
{
    if (!json) {
        print_marks(class_list, out, judged_count);
        return;
    }
    for (size_t index = 0; index < class_list->students->len; index++) {
        json_write_line(stdout,
                        summary_json_marks(class_list, class_list_student(class_list, index)));
    }
}
