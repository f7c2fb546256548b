/* What `grade` prints to standard output, for people or as lines of JSON. */
#pragma once

#include "grading/class_list.h"

/* The assignment's title, the size of the class, and the kind of download. */
void summary_print_heading(const ClassList *roll);

/* Who is in the class list but not in the download, or the other way round. */
void summary_print_unmatched(const ClassList *roll);

/* The marks, who needs a look, and the files in `out`. `judged_count` verdicts are new. */
void summary_print_marks(const ClassList *roll, const char *out, int judged, bool json);
