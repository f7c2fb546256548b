/* Two submissions side by side, with the passages that they share numbered alike. */
#pragma once

#include "grading/class_list.h"
#include "grading/similarity/passages.h"

/* `files` are those of the two, and `passages` is of SharedPassage. */
GBytes *page_pair(const ClassList *roll, const Task *task, Pair pair, const Bundle *const files[2],
                  const GArray *passages);
