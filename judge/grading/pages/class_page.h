/* index.html: the whole class at a glance, for the teacher. */
#pragma once

#include "grading/class_list.h"

/* `reported_pairs` is of ReportedPair, the most alike first. */
GBytes *page_class(const ClassList *roll, const GArray *resemblances);
