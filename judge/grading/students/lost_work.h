/*
 * A check that no work is lost: each entry of a download is under exactly one student or group, or
 * else is listed as skipped, and each row of the roster is exactly one student.
 */
#pragma once

#include "grading/students/class_list.h"

/* Reads the download's folder again to check that. A breach is JUDGE_ERROR_SYSTEM. */
bool lost_work_check(const ClassList *class_list, GError **error);
