/* Something that a problem bans or requires, and the places where a program uses it. */
#pragma once

#include "language/constructs/code.h"

typedef enum {
    CONSTRUCT_NAME,   /* sorted, while, Arrays.sort or std::sort */
    CONSTRUCT_MEMBER, /* .sort */
    CONSTRUCT_IMPORT, /* import itertools, or include <algorithm> */
    CONSTRUCT_LOOP,
    CONSTRUCT_RECURSION,
} ConstructKind;

typedef struct {
    ConstructKind kind;
    GStrv parts; /* of a name, between its dots; of an import, the module alone */
} Construct;

/* False if `text` is none of those. */
bool construct_parse(const char *text, Construct *construct);
void construct_clear(Construct *construct);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Construct, construct_clear)

/* Of CodePlace, in the order of the files and their lines. */
GArray *construct_find(const Construct *construct, const Code *code, Certainty certainty);
