/* The header has moved: include it from its own folder. */
#include "verify/lineup.h"
