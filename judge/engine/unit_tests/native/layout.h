/* The files of a suite in C or C++ and of an author's code, made ready for the compiler. */
#pragma once

#include "engine/unit_tests/framework.h"

/* Headers here are found after the system's. */
#define NATIVE_LAST_RESORT "judge_harness/last/"

typedef struct NativeLayout NativeLayout;

/* What sets one framework in C or C++ apart. The texts are patterns. */
typedef struct {
    const char *id;       /* begins the names of its harness's files */
    const char *sign;     /* as a Framework's */
    const char *files;    /* the paths of its own files, which a teacher may have copied */
    const char *reserved; /* its macros and symbols, which an author's code may not touch */

    /* Fills in the second half of `layout`, and may change its `tests`. */
    bool (*prepare)(NativeLayout *layout, GError **error);
} NativeFramework;

struct NativeLayout {
    const SuiteBuild *build;
    Bundle *tests;     /* the suite, without the framework */
    Bundle *code;      /* the author's files, and those that the problem gives */
    Bundle *framework; /* the teacher's copy of it, if any, and the harness */

    GPtrArray *harness_sources; /* of char: those of `framework` to compile besides the channel */
    GPtrArray *flags;           /* of char: for those and for the tests */
    GPtrArray *link_flags;      /* of char */
    const char *first_header;   /* of `framework`, read before each test in C++; may be NULL */
    char *runner;               /* a source of `tests` that must not read it; may be NULL */
    char *installed;            /* the path of the system's header, if that is used */
};

void native_layout_clear(NativeLayout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NativeLayout, native_layout_clear)

bool native_layout_make(const NativeFramework *framework, const SuiteBuild *build,
                        NativeLayout *layout, GError **error);

/* Adds copies of the words, which have a space between them, to one of the layout's lists. */
void native_layout_add(GPtrArray *list, const char *words);

/* The first of `files` whose path matches, or NULL. */
const BundleFile *native_layout_find(const Bundle *files, const char *regex);

/* The first source or header of `files` whose text matches, or NULL. ^ matches at each line. */
const BundleFile *native_layout_search(const Bundle *files, const char *regex);

char *native_layout_text(const BundleFile *file);

/* Sets `installed`. Fails with JUDGE_ERROR_INPUT, and names the Debian package, if it is not. */
bool native_layout_use_installed(NativeLayout *layout, const char *header, const char *package,
                                 GError **error);
