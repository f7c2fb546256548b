/* An assignment as the files from which `judge grade` works out the same totals as the site. */
#pragma once

#include "site/course/exchange/export_zip.h"
#include "site/course/marks/course_class.h"

/* The class must be marked. The problems' own files are not among them. */
bool grade_inputs_add(ExportZip *zip, const CourseClass *course_class, const char *version_folder,
                      GError **error);
