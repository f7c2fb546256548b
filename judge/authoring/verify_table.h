/* The header has moved: include it from its own folder. */
#include "verify/verify_table.h"
