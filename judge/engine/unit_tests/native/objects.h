/* Compiling each source of a suite in C or C++ by itself, so that each is cached by itself. */
#pragma once

#include "engine/unit_tests/native/compiler.h"
#include "engine/unit_tests/native/layout.h"

/*
 * The order of linking. The channel's start must come first. Of several mains, or copies of an
 * inline function, the linker takes the first. A "program" is code that has a main.
 */
typedef enum {
    RANK_CHANNEL,
    RANK_TEST,
    RANK_MAIN,
    RANK_CODE,
    RANK_PROGRAM,
    RANK_FRAMEWORK
} LinkRank;

typedef struct {
    const NativeLayout *layout;
    Bundle *objects; /* each name begins with the digit of its LinkRank */
    bool has_cpp;
    bool is_cached; /* all of them were */
    GString *log;   /* for the author */
    char *loss;     /* see TestRepair */
} NativeObjects;

void native_objects_clear(NativeObjects *objects);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NativeObjects, native_objects_clear)

/* Fails as a Framework's `build` does. */
bool native_objects_make(const NativeLayout *layout, NativeObjects *objects, GError **error);

/* C or C++, whichever the author's language is not, if that does not take the file; or NULL. */
const Language *native_objects_language(const SuiteBuild *build, const char *name);

/* Whether the teacher reads the log, which may then quote the suite. */
bool native_objects_is_trial(const SuiteBuild *build);
