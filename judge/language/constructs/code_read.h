/* Reads sources into the form in which constructs are looked for. */
#pragma once

#include "language/constructs/code.h"

/* `sources` must outlive it. */
Code *code_read(const Bundle *sources, Syntax syntax);
