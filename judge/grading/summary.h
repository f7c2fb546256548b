/* What `grade` prints to standard output, for people or as lines of JSON. */
#pragma once

#include "grading/class_list.h"

/* Which files would be judged for whom. Returns whether anyone's need a look. */
bool summary_print_matches(const ClassList *roll, const Languages *languages, bool json);

/* The marks, whoever needs a look, and the files in `out`. `judged` were not recalled. */
void summary_print_marks(const ClassList *roll, const char *out, int judged, bool json);
