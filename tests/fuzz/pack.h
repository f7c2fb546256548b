/* Packing parts into an archive, so that a fuzzer changes its entries and not its checksums. */
#pragma once

#include "parts.h"

/*
 * A .tar.gz, a .tar or a .7z if `name` ends so, and otherwise a zip. `entries` are of BundleFile,
 * and keep their order and their names. "a -> b" is a link, and "a/" is a folder.
 */
GBytes *pack_archive(const char *name, const GPtrArray *entries);
