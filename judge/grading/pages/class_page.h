/* index.html: the whole class at a glance, for the teacher. */
#pragma once

#include "grading/students/class_list.h"

/* `reported_pairs` is of ReportedPair, the most alike first. */
GBytes *class_page_render(const ClassList *class_list, const GArray *reported_pairs);
