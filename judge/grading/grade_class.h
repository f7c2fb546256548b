/*
 * Grading a whole class into an output folder. The way through this folder:
 *
 *   assignment/       what is graded, and the rules on lateness
 *   gradebook/        the teacher's CSV files: the sheet, groups, times and overrides
 *   downloads/        who handed in which files, from the names in a platform's download
 *   students/         the class list, which matches those two, and everyone's deadline
 *   answers/          which of a student's files answer which problem
 *   judging/          judging one answer, or recalling its verdict
 *   marks/            from verdicts, late penalties and overrides to marks
 *   grade_submission  the three steps above for one submission, and its feedback
 *   similarity/       which submissions are alike
 *   pages/, reports/  the HTML pages; the CSV files and what is printed
 *   output/           the folder that takes those files, and what it remembers
 *   gradescope/       the same judging for one student, as a Gradescope autograder
 */
#pragma once

#include "engine/job.h"
#include "grading/grade_submission.h"
#include "grading/students/class_list.h"

/*
 * Marks every student and writes every file. `class_judge` must be prepared, and `starters` is of
 * Bundle. What is wrong with a student's work is in their marks; this fails only if a file cannot
 * be written or a solver no longer passes.
 */
bool grade_class(ClassJudge *class_judge, ClassList *class_list, const GPtrArray *starters,
                 JobProgress *progress, GError **error);

/* Its last step, once every submission is finished: the files that are about the whole class. */
bool grade_class_finish(const ClassGrading *grading, const GPtrArray *starters, GError **error);
