#include "grading/summary.h"

#include "base/terminal.h"
#include "grading/advice.h"
#include "grading/marks.h"
#include "grading/pages/feedback_zip.h"
#include "grading/summary_json.h"
#include "report/json.h"
#include "grading/marks/rounding.h"
#include "grading/marks/teacher_marks.h"

enum { MAX_NAME_WIDTH = 40, SCORE_WIDTH = 8, LISTED_STUDENTS = 40, REASON_LINES = 4 };

static int find_name_width(const ClassList *roll)
{
    int width = 0;
    for (size_t index = 0; index < roll->students->len; index++) {
        g_autofree char *name = student_name_with_id(class_list_student(roll, index));
        width = MAX(width, terminal_width(name));
    }
    return MIN(width, MAX_NAME_WIDTH) + 2;
}

void summary_print_heading(const ClassList *roll)
{
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", roll->assignment->title);
    printf(": %u student%s", roll->students->len, roll->students->len == 1 ? "" : "s");
    if (roll->groups->list->len > 0) {
        printf(" in %u group%s", roll->groups->list->len, roll->groups->list->len == 1 ? "" : "s");
    }
    printf("; %s\n\n", platform_name(roll->download->platform));
}

static bool is_absent(G_GNUC_UNUSED const ClassList *roll, const Student *student)
{
    return !student->sender && !student->trouble && !student->missing_trouble;
}

static bool is_perhaps_absent(const ClassList *roll, const Student *student)
{
    return !student->sender && !is_absent(roll, student);
}

static void print_names(const ClassList *roll, StudentTest *is_listed, const char *heading)
{
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = class_list_student(roll, index);
        if (is_listed(roll, student)) {
            g_autofree char *name = student_name_with_id(student);
            terminal_print(stdout, STYLE_NOTICE, "%s", heading);
            terminal_cell(stdout, STYLE_PLAIN, 0, "  %s", name);
            putchar('\n');
            heading = "";
        }
    }
}

void summary_print_unmatched(const ClassList *roll)
{
    print_names(roll, is_absent,
                "\nIn the class but not in the download, and given 0 unless already marked:\n");
    print_names(roll, is_perhaps_absent,
                "\nIn the class but not found in the download, and left as they were:\n");
    print_names(roll, class_list_is_unlisted, "\nIn the download but not in the sheet:\n");
}

static void print_student(const ClassList *roll, const Student *student, int name_width)
{
    static const Style STYLES[] = {STYLE_FAINT, STYLE_BAD, STYLE_GOOD, STYLE_NOTICE};
    g_autofree char *name = student_name_with_id(student);
    g_autofree char *score = marks_format(student->score);
    g_autofree char *reason = marks_reason(roll->assignment, student);
    g_autofree char *overrides = marks_join_overrides(roll->assignment, student);
    g_autofree char *not_compiled = marks_name_not_compiled(roll->assignment, student);
    terminal_cell(stdout, STYLE_PLAIN, name_width, "%s ", name);
    terminal_cell(stdout, STYLE_BOLD, -SCORE_WIDTH, "%s", score);
    terminal_print(stdout, STYLES[student->standing], "  %s", standing_name(student->standing));
    if (*not_compiled && student->standing != STANDING_NOT_COMPILED) {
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

static void print_remembered(const ClassList *roll)
{
    unsigned count = 0;
    for (size_t index = 0; index < roll->students->len; index++) {
        for (size_t task = 0; task < roll->assignment->tasks->len; task++) {
            count += class_list_student(roll, index)->marks[task].is_remembered;
        }
    }
    if (count > 0) {
        printf(
            "remembered from an earlier run, with their timings: %u; --fresh judges them again\n",
            count);
    }
}

static void print_totals(const ClassList *roll, const char *out, int judged)
{
    static const Standing ORDER[] = {STANDING_GRADED, STANDING_NOT_COMPILED, STANDING_MISSING,
                                     STANDING_DOUBTFUL};
    const char *separator = "\n";
    for (size_t index = 0; index < G_N_ELEMENTS(ORDER); index++) {
        size_t count = class_list_count(roll, ORDER[index]);
        if (count > 0) {
            printf("%s%s: %zu", separator, standing_name(ORDER[index]), count);
            separator = ", ";
        }
    }
    if (class_list_count_partly_compiled(roll) > 0) {
        printf("; some problem did not compile: %zu", class_list_count_partly_compiled(roll));
    }
    printf("; newly judged: %d\n", judged);
    print_remembered(roll);
    print_file(out, CLASS_PAGE, "the class at a glance", "");
    print_file(out, GRADES_FILE, "the marks", "");
    if (roll->sheet) {
        print_file(out, GRADEBOOK_FILE, "to import; the marks are under ",
                   sheet_column(roll->sheet));
    }
    if (feedback_zip_is_taken_by(roll->download->platform)) {
        print_file(out, FEEDBACK_ZIP, "to upload to ", platform_name(roll->download->platform));
    }
}

static void print_advice(const ClassList *roll)
{
    g_autoptr(GPtrArray) advice = advice_list(roll);
    for (size_t index = 0; index < advice->len; index++) {
        terminal_print(stdout, STYLE_NOTICE, "%snote:", index == 0 ? "\n" : "");
        terminal_cell(stdout, STYLE_PLAIN, 0, " %s", (const char *)advice->pdata[index]);
        putchar('\n');
    }
}

static void print_marks(const ClassList *roll, const char *out, int judged)
{
    int name_width = find_name_width(roll);
    summary_print_heading(roll);
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = class_list_student(roll, index);
        if (roll->students->len <= LISTED_STUDENTS || student->standing == STANDING_DOUBTFUL) {
            print_student(roll, student, name_width);
        }
    }
    summary_print_unmatched(roll);
    print_advice(roll);
    print_totals(roll, out, judged);
}

void summary_print_marks(const ClassList *roll, const char *out, int judged, bool json)
{
    if (!json) {
        print_marks(roll, out, judged);
        return;
    }
    for (size_t index = 0; index < roll->students->len; index++) {
        json_write_line(stdout, summary_json_marks(roll, class_list_student(roll, index)));
    }
}
