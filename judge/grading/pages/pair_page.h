/* Two submissions side by side, with the passages that they share numbered alike. */
#pragma once

#include "grading/similarity/shared_passages.h"
#include "grading/students/class_list.h"

/* `files` are those of the two, and `passages` is of SharedPassage. */
GBytes *pair_page_render(const ClassList *class_list, const Task *task, SimilarPair pair,
                         const Bundle *const files[2], const GArray *passages);
