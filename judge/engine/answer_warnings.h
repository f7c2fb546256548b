/* Warns where a problem's answers are not checked as its author is likely to think. */
#pragma once

#include "problem/problem.h"

/* The answers must have been made. */
void answer_warnings_add(Problem *problem);
