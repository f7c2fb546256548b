/* Work that is under no student of the roster, and the marks that it puts in doubt. */
#pragma once

#include "grading/students/class_list.h"

#define SHEET_SHOWS_WORK_DOUBT "the sheet shows a submission, but the download has none"

/*
 * Warns of all such work, and sets the students' `doubt` and `doubt_if_missing`, so that nobody
 * gets 0 while something might be theirs. Deadlines and overrides must have been read.
 */
void unclaimed_work_raise_doubts(const ClassList *class_list);

/* Why a student's missing work may yet come, by their row or their deadline; otherwise NULL. */
const char *unclaimed_work_find_awaited(const ClassList *class_list, const Student *student);

/* Of Student: those of the roster whose name, id or group is within the name of `unlisted`. */
GPtrArray *unclaimed_work_find_namesakes(const ClassList *class_list, const Student *unlisted);
