/* Takes one submission from files to marks and feedback, for everyone who shares it. */
#pragma once

#include "grading/marks/submission_marks.h"
#include "grading/pages/feedback_zip.h"

/* What all the submissions of a class are graded with. */
typedef struct {
    ClassJudge *class_judge;
    const ClassList *class_list;
    FeedbackZip *zip;
} ClassGrading;

/*
 * Sets the marks of the student at `first` and of those who share their work, and writes their
 * feedback. Appends a line to `verdicts` for each of them and each attempt that was judged. Fails
 * if a file cannot be written or a solver no longer passes.
 */
bool grade_submission(const ClassGrading *grading, WorkerBoxes *boxes, size_t first,
                      GString *verdicts, GError **error);

/* Its second half, for a caller that has the verdicts: final marks, fingerprints and feedback. */
bool grade_submission_finish(const ClassGrading *grading, const SubmissionMarks *marks,
                             GError **error);
