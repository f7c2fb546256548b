/* A line of a harness's input, as harness_run.h describes it. */
#pragma once

#include <glib.h>

void harness_line_add(GString *plan, const char *kind, const char *text);
