#include "grading/gradescope/runtime_files.h"

#include "base/file.h"

#include <link.h>
#include <sys/auxv.h>

/* The program itself and the kernel's vDSO have no path. */
static int add_library(struct dl_phdr_info *object, size_t size G_GNUC_UNUSED, void *archive)
{
    const char *slash = strrchr(object->dlpi_name, '/');
    if (object->dlpi_addr == getauxval(AT_BASE)) {
        archive_writer_add_file(archive, "runtime/loader", object->dlpi_name);
    } else if (slash) {
        g_autofree char *name = g_strconcat("runtime/lib", slash, NULL);
        archive_writer_add_file(archive, name, object->dlpi_name);
    }
    return 0;
}

/*
 * A judge that is started through the loader finds the loader as its own executable, and so looks
 * for judge-box beside that.
 */
bool runtime_files_add(ArchiveWriter *archive, GError **error)
{
    if (getauxval(AT_BASE) == 0) {
        return error_system(error, "this judge is static or is itself an autograder's, so it "
                                   "cannot be packed; use one that `make` built");
    }
    g_autofree char *box = file_beside_judge("judge-box");
    archive_writer_add_file(archive, "runtime/judge", "/proc/self/exe");
    archive_writer_add_file(archive, "runtime/judge-box", box);
    dl_iterate_phdr(add_library, archive);
    return true;
}
