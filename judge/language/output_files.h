/* What stands for the language of a submission to an output-only problem. It is in no table. */
#pragma once

#include "language/language.h"

extern const Language OUTPUT_FILES;
