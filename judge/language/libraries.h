/*
 * A teacher's jars and Python modules, which a program is built and run with. They are found
 * through the class path and PYTHONPATH, so no command of the language table has to name them.
 */
#pragma once

#include "base/bundle.h"
#include "language/language.h"

/* Where they are in the program area. No file of a submission begins with a dot. */
#define LIBRARIES_FOLDER ".libraries"

/* Both are NULL if there are none. */
typedef struct {
    Bundle *files; /* jars, and modules by their paths from the top package */
    char *digest;  /* of the files, so that they are hashed once and not for each program */
} Libraries;

void libraries_clear(Libraries *libraries);

/* Where a compiler or a program looks first. In each path, {program} and {work} may stand. */
typedef struct {
    GStrv jars;           /* may be NULL */
    GStrv module_folders; /* may be NULL */
} SearchPaths;

void search_paths_clear(SearchPaths *paths);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SearchPaths, search_paths_clear)

bool libraries_is_jar(const char *name);

/* The files that `language` can use, by their names in the program area. It may be empty. */
Bundle *libraries_place(const Libraries *libraries, const Language *language);

/* Adds the paths that find `files`, which lie in `area`, such as "{program}". */
void search_paths_add_jars(SearchPaths *paths, const Bundle *files, const char *area);
void search_paths_add_modules(SearchPaths *paths);

/*
 * Puts `paths` first in each -cp of `command`, and in the variables of `*environment`.
 * Both lists are changed in place.
 */
void search_paths_apply(const SearchPaths *paths, GStrv command, GStrv *environment);

/*
 * Python looks beside the script first. So this removes from `files` the modules in `folder`, which
 * is "" or ends with a slash, that would hide one of `libraries`. `kept` may be NULL.
 */
void libraries_remove_copies(const Libraries *libraries, Bundle *files, const char *folder,
                             const char *kept);
