/* The lexer is in language/. */
#pragma once

#include "language/tokens.h"
