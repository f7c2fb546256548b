/* The modules that a Python source begins by importing, as far as a fork server may preload them.
 */
#pragma once

#include <glib.h>

/* Adds those that `modules` lacks, each after a space. */
void python_imports_add_first(GBytes *source, GString *modules);
