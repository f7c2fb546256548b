/* The licenses that problem.yaml may name. Both versions of the format have the same. */
#pragma once

#include <stdbool.h>

extern const char *const LICENSES[]; /* NULL-terminated */

/* Whether a package under this one of them must say who holds the rights. */
bool license_needs_owner(const char *license);
