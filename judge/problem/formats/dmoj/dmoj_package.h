/* A DMOJ problem while it is being read, and what several steps of its loader look up in it. */
#pragma once

#include "problem/formats/loading.h"

typedef struct {
    Loading *loading;
    const Node *root;    /* init.yml */
    char *archive;       /* the folder into which its zip was unpacked, or NULL */
    const Node *checker; /* that of the first test that has a program for it, or NULL */
} DmojPackage;

/* A test's settings, and those that it inherits. Either of the first two may be NULL. */
typedef struct {
    const Node *own;
    const Node *batch;
    const Node *root;
} DmojCase;

/* The innermost of the case's maps that has `key`, or else the root. */
const Node *dmoj_package_map_with(DmojCase settings, const char *key);

/* The path of the file that `name` gives, in the problem's folder or else in its zip. */
char *dmoj_package_file(const DmojPackage *dmoj, const Node *name, GError **error);

/* The same for a name or a list of names. */
GStrv dmoj_package_files(const DmojPackage *dmoj, const Node *names, GError **error);

/*
 * Fails at a key of `map` that is in neither list, since DMOJ may judge by it. `more` may be NULL.
 * Each has a space between its keys.
 */
bool dmoj_package_check_keys(const Node *map, const char *known, const char *more, GError **error);

/* Fails unless the `flags` in `map` change nothing that a program does. */
bool dmoj_package_check_flags(const Node *map, GError **error);
