/* Which of a submission's files meet a teacher's unit tests, and under what names. */
#pragma once

#include "engine/unit_tests/framework.h"

/*
 * `files` without the author's own tests, their copies of the teacher's files, and what would
 * configure the framework. A source that the suite expects under another name or in another folder
 * is moved there. `given_files` are those of include/.
 */
Bundle *suite_files_select(const Problem *problem, const Language *language, const Bundle *files,
                           const Bundle *given_files);

/* Fails with JUDGE_ERROR_INPUT if several of `files` could be the source that the suite expects. */
bool suite_files_check(const Problem *problem, const Languages *languages, const Language *language,
                       const Bundle *files, GError **error);
