#include "problem/formats/kattis/license.h"

#include <string.h>

const char *const LICENSES[] = {
    "unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission", NULL,
};

bool license_needs_owner(const char *license)
{
    return strcmp(license, "unknown") != 0 && strcmp(license, "public domain") != 0;
}
