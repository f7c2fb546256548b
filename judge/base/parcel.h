/*
 * The files of a folder or a zip that is yet to be written. A new one appears whole or not at all,
 * and the same files always give the same zip. Failures are JUDGE_ERROR_INPUT.
 */
#pragma once

#include "base/error.h"

typedef struct Parcel Parcel;

/* Opens a file that was added by its path. Returns -1 on failure. */
typedef int ParcelOpen(const char *path, GError **error);

Parcel *parcel_new(ParcelOpen *open_file);
void parcel_free(Parcel *parcel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parcel, parcel_free)

/* `content` stays the caller's too. A script becomes executable. */
void parcel_add(Parcel *parcel, const char *name, GBytes *content);
void parcel_add_text(Parcel *parcel, const char *name, const char *text);

/* The file is read only when the parcel is written. One that is added again becomes a link. */
void parcel_add_file(Parcel *parcel, const char *name, const char *path);

/* Adds all that `inner` has, in `folder`. */
void parcel_add_parcel(Parcel *parcel, const char *folder, const Parcel *inner);

/* Whether `path` ends in .zip or .kpp. */
bool parcel_is_zip(const char *path);

/* A zip may replace a regular file; a folder, only an empty one. */
bool parcel_check_target(const char *path, bool as_zip, GError **error);

/* Each fails if a name was added twice. The zip holds everything in the folder `top`. */
bool parcel_write_zip(const Parcel *parcel, const char *path, const char *top, GError **error);
bool parcel_write_folder(const Parcel *parcel, const char *path, GError **error);
GBytes *parcel_to_zip(const Parcel *parcel, GError **error);

/* A tar or a 7z if `name` ends as one, in lower case; otherwise a zip. */
GBytes *parcel_to_archive(const Parcel *parcel, const char *name, GError **error);
