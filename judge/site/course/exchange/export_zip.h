/* The zip of an export. Its files wait on the disk, so that memory stays small. */
#pragma once

#include "site/course/course_access.h"

typedef struct ExportZip ExportZip;

ExportZip *export_zip_new(const CourseAccess *access, GError **error);
void export_zip_free(ExportZip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExportZip, export_zip_free)

/* The names that follow are in this folder of the zip; "" is its top. */
void export_zip_enter(ExportZip *zip, const char *folder);

/* A name that could lead out of its folder is changed, and so is one that is taken. */
bool export_zip_add(ExportZip *zip, const char *name, GBytes *content, GError **error);
bool export_zip_add_text(ExportZip *zip, const char *name, const char *text, GError **error);

/*
 * Takes `rows`, which may be NULL after a failure. `header` names their columns, with commas
 * between. Those whose names end in "time" hold Unix milliseconds, or 0 for none.
 */
bool export_zip_add_table(ExportZip *zip, const char *name, const char *header, StoreRows *rows,
                          GError **error);

/*
 * The files under `path`, which must last until the zip is finished, but for those whose
 * paths begin with `skipped`.
 */
bool export_zip_add_folder(ExportZip *zip, const char *name, const char *path, const char *skipped,
                           GError **error);

/* A new, empty folder that lasts as long as the zip. */
char *export_zip_make_folder(ExportZip *zip, GError **error);

/* A time with the course's offset; "" for 0. */
char *export_zip_format_time(const ExportZip *zip, gint64 time);

/* The result is mapped from a file that has no name any more. */
GBytes *export_zip_finish(ExportZip *zip, GError **error);
