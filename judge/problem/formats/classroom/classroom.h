/* A GitHub Classroom repository, as students get it. */
#pragma once

#include "problem/formats/conversion.h"

#define CLASSROOM_JSON ".github/classroom/autograding.json"
#define CLASSROOM_WORKFLOW ".github/workflows/classroom.yml"

/* A workflow without any of Classroom's graders does not make a folder such a repository. */
bool classroom_recognises(const char *folder);

bool classroom_convert(Conversion *conversion, GError **error);
