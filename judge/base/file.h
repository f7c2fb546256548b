/* Descriptors, files in memory, folders, and the judge's own installed files. */
#pragma once

#include "base/error.h"

#include <sys/stat.h>

/* A descriptor that is closed when it goes out of scope, unless it is -1. */
#define auto_fd __attribute__((cleanup(file_close))) int

/* Closes `*fd` unless it is -1, and sets it to -1. Leaves errno alone. */
void file_close(int *fd);

/* A new, empty file in memory. Returns -1 on failure. */
int file_in_memory(GError **error);

/* A file in memory that holds `content` and that nobody can change. Returns -1 on failure. */
int file_sealed(GBytes *content, GError **error);

/* The same, with the content of the file `source`, whose offset is not used. */
int file_sealed_copy(int source, GError **error);

/* For a file too large to hold twice: a new, empty one in memory, to fill and then to seal. */
int file_sealable(GError **error);

/* Returns `fd`, sealed and rewound. Unless it was `filled` (see errno), closes it and fails. */
int file_seal(int fd, bool filled, GError **error);

/* Whether `fd` is one that file_seal returned, and not the same file opened again by a name. */
bool file_is_sealed(int fd);

/* Opens a regular file for reading; never blocks on a FIFO. Returns -1 on failure. */
int file_open(const char *path, GError **error);

/* The whole of a regular file. Fails, naming `name`, if it is larger than `max_bytes`. */
GBytes *file_read_fd(int fd, const char *name, size_t max_bytes, GError **error);
GBytes *file_read(const char *path, size_t max_bytes, GError **error);

/* The first `max_bytes` of a regular file, or all of a shorter one. NULL on failure. */
GBytes *file_read_start(int fd, size_t max_bytes);

/* Each returns false with errno set. A copy is of all of `source`, whose offset is not used. */
bool file_write_all(int fd, const void *data, size_t size);
bool file_write_bytes(int fd, GBytes *bytes);
bool file_copy(int source, int target);

/* Makes the new file `copy_path`. */
bool file_copy_path(const char *path, const char *copy_path, mode_t mode, GError **error);

/* A copy that shares its blocks with `source` until either changes. Few file systems can do it. */
bool file_clone(int source, int target);

bool file_is_folder(const char *path);
bool file_is_regular(const char *path);

/* Whether `path` is `folder` or lies under it, going by the text of two absolute paths. */
bool file_is_within(const char *path, const char *folder);

/* The names in a folder, in byte order, without those that begin with a dot. */
GStrv file_list(const char *folder, GError **error);

/* The same with them. */
GStrv file_list_all(const char *folder, GError **error);

/* Removes a file or a whole folder, as far as it can. Links are not followed. */
void file_remove_tree(const char *path);

/* What follows the last dot of the last component, or "". Points into `path`. */
const char *file_extension(const char *path);

/* The last component without its extension. */
char *file_stem(const char *path);

/* A path relative to the folder that holds the running executable. */
char *file_beside_judge(const char *relative);

/* Defines `name` as the NUL-terminated content of a file, by its path from the project's root. */
#define FILE_EMBED(name, path)                             \
    __asm__(".pushsection .rodata\n" #name ":\n"           \
            ".incbin \"" path "\"\n.byte 0\n.popsection"); \
    extern const char name[] /* NOLINT(bugprone-macro-parentheses) */

/* The same for a file that is not text. FILE_EMBEDDED_BYTES(name) then makes a new GBytes of it. */
#define FILE_EMBED_BYTES(name, path)                                   \
    __asm__(".pushsection .rodata\n" #name ":\n"                       \
            ".incbin \"" path "\"\n" #name "_END:\n.popsection");      \
    extern const char name[]; /* NOLINT(bugprone-macro-parentheses) */ \
    extern const char name##_END[]
#define FILE_EMBEDDED_BYTES(name) \
    g_bytes_new_static(name, (uintptr_t)(name##_END) - (uintptr_t)(name))
