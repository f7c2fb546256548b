/* The header has moved: include it from its own folder. */
#include "base/parcel.h"
