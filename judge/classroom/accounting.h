/*
 * The rule that no work is lost: each entry of a download is under exactly one student or one
 * group, or else it is listed for the teacher. Nobody gets 0 for missing work while something in
 * the download might be theirs.
 */
#pragma once

#include "classroom/roll.h"

/*
 * Warns of all that is under no student of the roster, and sets the students' `missing_trouble`.
 * Reads the download's folder again to check the rule. A breach is JUDGE_ERROR_SYSTEM.
 */
bool accounting_check(const Roll *roll, GError **error);
