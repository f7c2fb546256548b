/* What `grade` prints to standard output, for people or as lines of JSON. */
#pragma once

#include "grading/students/class_list.h"

/* The assignment's title, the size of the class, and the kind of download. */
void summary_print_heading(const ClassList *class_list);

/* Who is in the class list but not in the download, or the other way round. */
void summary_print_unmatched(const ClassList *class_list);

/* The marks, who needs a look, and the files in `out`. `judged_count` verdicts are new. */
void summary_print_marks(const ClassList *class_list, const char *out, int judged_count, bool json);
