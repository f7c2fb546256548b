/* Extracting an archive into the cache, once for each version of the archive. */
#pragma once

#include "problem/formats/archive/extraction.h"

#include <sys/stat.h>

/* Fills the extraction's folder. It may keep more in `place`, which is the folder around that. */
typedef bool ExtractionWriter(const Extraction *extraction, const char *place, GError **error);

/* The folder of the files. This sets the `content`, `limits` and `folder` of `extraction`. */
char *extraction_cache_provide(Extraction extraction, bool is_lenient, ExtractionWriter *writer,
                               GError **error);

GBytes *extraction_cache_map(const char *path, struct stat *status, GError **error);
