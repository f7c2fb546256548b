/* What `grade --dry-run` prints: which files would be judged for whom. */
#pragma once

#include "grading/students/class_list.h"

/* Returns whether anyone would need a look, as far as that can be told without judging. */
bool dry_run_print(const ClassList *class_list, const Languages *languages, bool json);
