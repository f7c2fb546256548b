#include "problem/formats/archive/extraction_cache.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>

/* Raised whenever an archive may unpack to other files, so that the cache's are not used. */
enum { UNPACKING_VERSION = 6 };

GBytes *extraction_cache_map(const char *path, struct stat *status, GError **error)
{
    auto_fd fd = file_open(path, error);
    if (fd < 0) {
        return NULL;
    }
    if (fstat(fd, status) != 0) {
        error_errno(error, JUDGE_ERROR_INPUT, "%s", path);
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, FALSE, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static char *place_in_cache(const struct stat *status, bool is_lenient)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, is_lenient ? "leniently unpacked archive" : "unpacked archive");
    digest_add_number(digest, UNPACKING_VERSION);
    digest_add_stamp(digest, status);
    return cache_folder(g_checksum_get_string(digest));
}

/* The files appear under their final name only when they are all there. */
static bool extract_into(Extraction *extraction, ExtractionWriter *writer, const char *place,
                         const char *done, GError **error)
{
    auto_fd lock = open(place, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    if (file_is_folder(done)) {
        return true;
    }
    g_autofree char *partial = g_build_filename(place, "partial", NULL);
    extraction->folder = partial;
    file_remove_tree(partial);
    bool extracted = writer(extraction, place, error);
    if (extracted && rename(partial, done) != 0) {
        extracted = error_input(error, "%s: holds no files", extraction->path);
    }
    extraction->folder = NULL;
    file_remove_tree(partial);
    return extracted;
}

char *extraction_cache_provide(Extraction extraction, bool is_lenient, ExtractionWriter *writer,
                               GError **error)
{
    struct stat status = {0};
    g_autoptr(GBytes) content = extraction_cache_map(extraction.path, &status, error);
    if (!content) {
        return NULL;
    }
    g_autofree char *place = place_in_cache(&status, is_lenient);
    if (!place) {
        error_system(error, "%s: there is no cache folder to unpack it in; set XDG_CACHE_HOME",
                     extraction.path);
        return NULL;
    }
    g_autofree char *done = g_build_filename(place, "files", NULL);
    extraction.content = content;
    extraction.limits = extraction_limits(content, is_lenient);
    return extract_into(&extraction, writer, place, done, error) ? g_steal_pointer(&done) : NULL;
}
