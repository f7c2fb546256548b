/*
 * A fuzzer's input, as named parts. A line "==> NAME" begins one; the name is that of a file, or
 * tells the target which reader the content is for. Anywhere, «3 ab» stands for ababab and «3 §,»
 * for 1,2,3, so that a small input can reach the sizes at which recursion and slow loops show.
 */
#pragma once

#include "base/bundle.h"

/* Of BundleFile, in the input's order. A name may repeat. */
typedef GPtrArray Parts;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parts, g_ptr_array_unref)

/* Each content is an allocation of its own exact size, so that ASan sees a read past its end. */
Parts *parts_read(const char *input, size_t size);

/* The content of the first with this name, borrowed; NULL if there is none. */
GBytes *parts_find(const Parts *parts, const char *name);

bool part_name_leads_downwards(const char *name);

/* Those whose names are paths that lead only downwards. */
Bundle *parts_as_files(const Parts *parts);

/* The same for those in `folder`, which ends with a slash, by their paths in it. */
Bundle *parts_as_files_in(const Parts *parts, const char *folder);

/* A copy of `content`, which may be NULL, up to its first NUL. */
char *part_text(GBytes *content);
