/* One submission from files to marks and feedback, for all whose work it is, on a worker. */
#pragma once

#include "grading/class_judge.h"
#include "grading/pages/feedback_zip.h"

typedef struct {
    Examiner *examiner;
    const ClassList *roll;
    FeedbackZip *zip;
} Marker;

/*
 * Sets the marks of the student at `first` and of those who share their work, and writes their
 * feedback. Appends a line to `verdicts` for each of them and each attempt that was judged. Fails
 * only if the shelf does.
 */
bool marking_mark(const Marker *marker, WorkerBoxes *boxes, size_t first, GString *verdicts,
                  GError **error);
