/* Walking an archive's entries and writing them into a folder: what the ways to extract share. */
#pragma once

#include "base/archive/unpack.h"

/* Whether a path in an archive, or a folder on that path, is junk. */
typedef bool JunkTest(const char *path);

typedef struct {
    const char *path;
    GBytes *content;
    UnpackLimits limits;
    JunkTest *is_junk;
    GHashTable *junk;   /* unless NULL, it gets the outermost path of all that is skipped */
    const char *folder; /* NULL if nothing is written to one */
    void *context;      /* the visitors' own */
} Extraction;

/* For an archive on the user's own disk. */
UnpackLimits extraction_limits(GBytes *content, bool is_lenient);

/* Does its part for one entry that is not junk. */
typedef bool EntryVisitor(const Extraction *extraction, Unpack *unpack, const UnpackEntry *entry,
                          GError **error);

bool extraction_each_entry(const Extraction *extraction, EntryVisitor *visit, GError **error);

/* Refuses a special file, and a link that leads out of the archive. */
EntryVisitor extraction_check_entry;

/* The link is rewritten to climb real folders to the top and then only descend. */
EntryVisitor extraction_write_link;

/* Where a link leads, from the archive's top, going by the text alone. NULL if that is outside. */
char *extraction_resolve_link(const UnpackEntry *entry);

/* Every folder must be made before any link is, so that nothing is ever written through a link. */
bool extraction_make_parent(const Extraction *extraction, const UnpackEntry *entry, GError **error);

bool extraction_write_content(const Extraction *extraction, const UnpackEntry *entry,
                              GBytes *content, GError **error);

/* Sets `error` from errno, and returns false. */
bool extraction_fail_to_write(const Extraction *extraction, const UnpackEntry *entry,
                              GError **error);

/* Descends through folders that merely wrap all the files. Takes `folder`. */
char *extraction_unwrap(char *folder);

/* As gather_is_junk, but for the hidden folders in which some formats keep a problem's files. */
bool extraction_is_junk_in_problem(const char *name);
