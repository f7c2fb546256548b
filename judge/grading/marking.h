/* Takes one submission from files to marks and feedback, for everyone who shares it. */
#pragma once

#include "grading/class_judge.h"
#include "grading/pages/feedback_zip.h"

/* What all the submissions of a class are graded with. */
typedef struct {
    Examiner *examiner;
    const ClassList *roll;
    FeedbackZip *zip;
} Marker;

/*
 * Sets the marks of the student at `first` and of those who share their work, and writes their
 * feedback. Appends a line to `verdicts` for each of them and each attempt that was judged. Fails
 * if a file cannot be written or a solver no longer passes.
 */
bool marking_mark(const Marker *marker, WorkerBoxes *boxes, size_t first, GString *verdicts,
                  GError **error);
