/* Making a student of somebody whom a sheet or a download names, and the course does not have. */
#pragma once

#include "site/course/course_access.h"
#include "site/course/exchange/listed_student.h"

/*
 * Within a transaction: enrols the member whose username is their login or e-mail address, or else
 * a new one without a password, and then sets `is_new`. `group` may be NULL. A failure in the
 * domain REFUSAL has changed nothing, so the transaction may go on.
 */
Member *enrolment_add(const CourseAccess *access, const ListedStudent *listed, const char *group,
                      bool *is_new, GError **error);
