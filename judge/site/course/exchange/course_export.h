/* A whole course as a zip of open formats. export_readme.txt says what is in it. */
#pragma once

#include "site/course/course_access.h"

GBytes *course_export_make(const CourseAccess *access, GError **error);
