/* An exercise of an exercism track, as it lies in the track's repository. */
#pragma once

#include "problem/formats/conversion.h"

#define EXERCISM_CONFIG ".meta/config.json"

bool exercism_convert(Conversion *conversion, GError **error);
