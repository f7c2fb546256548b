#include "grading/reports/gradebook_csv.h"

#include "grading/marks/teacher_marks.h"

#include <math.h>

void gradebook_csv_fill(const ClassList *class_list)
{
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (student->row >= 0 && !isnan(student->score) &&
            !class_list_keeps_cell(class_list, student)) {
            g_autofree char *comments =
                teacher_marks_join_comments(class_list->assignment, student);
            sheet_set_mark(class_list->sheet, student->row, student->score,
                           assignment_max_score(class_list->assignment), comments);
        }
    }
}
