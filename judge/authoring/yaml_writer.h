/* The header has moved: include it from its own folder. */
#include "base/yaml_writer.h"
