/* What a student is told of their work. */
#pragma once

#include "classroom/exam.h"
#include "classroom/roll.h"

/* What counts of a student's work on one task. `pile` and the exam's verdict may be NULL. */
typedef struct {
    const Pile *pile;
    Exam exam;
} Work;

/* For the student: it holds nothing of others, nor what `reveal` hides. `works` is by task. */
GBytes *page_feedback(const Roll *roll, const Student *student, const Work *works);
