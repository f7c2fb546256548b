/* Fits a Java project, as an editor left it, to a suite. Both functions change `files`. */
#pragma once

#include "problem/unit_suite.h"

/*
 * Removes the sources that neither the suite, `given_files` nor an expected source can reach, such
 * as another exercise. Does nothing if no expected source is there.
 */
void java_project_drop_unused(const UnitSuite *suite, const Bundle *given_files, Bundle *files);

/* If the author's sources are all in one package and the solver's in another, moves them there. */
void java_project_match_package(const UnitSuite *suite, Bundle *files);
