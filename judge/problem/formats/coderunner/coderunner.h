/*
 * A question of CodeRunner, from Moodle's XML. Its tests, answer and statement are written to a
 * folder in the cache, which becomes the problem's. That holds the question too, so a copy of it
 * loads as the same problem.
 */
#pragma once

#include "problem/formats/loading.h"
#include "problem/formats/xml_bank.h"

bool coderunner_load(Loading *loading, GError **error);
