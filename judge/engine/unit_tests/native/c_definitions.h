/* The variables, functions, types and macros of a source in C or C++. */
#pragma once

#include "engine/unit_tests/source_definition.h"

/* As a Framework's `list_definitions`. A class is one whole, with its methods wherever they are. */
GArray *c_definitions_list(const Tokens *tokens);
