#include "grading/reports/gradebook_csv.h"

#include "grading/marks/teacher_marks.h"

#include <math.h>

void tables_fill_sheet(const ClassList *roll)
{
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = class_list_student(roll, index);
        if (student->row >= 0 && !isnan(student->score) && !class_list_keeps_cell(roll, student)) {
            g_autofree char *comments = marks_join_comments(roll->assignment, student);
            sheet_set_mark(roll->sheet, student->row, student->score,
                           assignment_max_score(roll->assignment), comments);
        }
    }
}
