/* The header has moved: include it from its own folder. */
#include "export/tex.h"
