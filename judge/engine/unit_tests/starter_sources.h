/* The files of starter/ that an author used, and did not think to hand in. */
#pragma once

#include "problem/problem.h"

/*
 * Adds to `files` each source of the starter, in Java or Python, that they mention and that neither
 * they nor the teacher's other files have.
 */
void starter_sources_add(const Problem *problem, const Bundle *given_files, Bundle *files);
