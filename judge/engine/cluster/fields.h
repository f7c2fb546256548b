/*
 * Structures as JSON, by a table of their fields, so that one list serves both ways.
 *
 * A field that is zero is left out, and a key that is not in the table is refused. So an older
 * worker takes any job that uses nothing newer, and never judges one by half of its rules.
 */
#pragma once

#include "base/bundle.h"
#include "engine/cluster/cargo.h"
#include "engine/cluster/depot.h"

#include <jansson.h>

typedef enum {
    FIELD_BOOL,
    FIELD_INT,
    FIELD_UNSIGNED, /* an enum too */
    FIELD_UNSIGNED_64,
    FIELD_DOUBLE,
    FIELD_LONG_DOUBLE,
    FIELD_TEXT,
    FIELD_WORDS,
    FIELD_BUNDLE,        /* travels as a lot */
    FIELD_FILE,          /* the path of a file, which travels as a lot */
    FIELD_NAME,          /* text that may become a path in a box, so must not lead out of it */
    FIELD_BORROWED_NAME, /* the same, where the structure does not own it */
} FieldKind;

typedef struct {
    const char *key; /* NULL ends a table */
    size_t offset;
    FieldKind kind;
    unsigned most; /* of an enum; else 0 */
} Field;

// clang-format off
#define FIELD_AS(type, member, kind) {#member, offsetof(type, member), kind, 0}
#define FIELD_ENUM(type, member, last) {#member, offsetof(type, member), FIELD_UNSIGNED, last}
#define FIELD(type, member) FIELD_AS(type, member, _Generic(((type *)NULL)->member, \
    bool: FIELD_BOOL,               \
    int: FIELD_INT,                 \
    unsigned: FIELD_UNSIGNED,       \
    guint64: FIELD_UNSIGNED_64,     \
    double: FIELD_DOUBLE,           \
    long double: FIELD_LONG_DOUBLE, \
    char *: FIELD_TEXT,             \
    GStrv: FIELD_WORDS,             \
    Bundle *: FIELD_BUNDLE))
// clang-format on

/* Both keep the first error, after which what they make is only good for freeing. */
typedef struct {
    Cargo *cargo;
    GError *error;
} Packing;

typedef struct {
    const Supplier *supplier;
    GError *error;
} Unpacking;

json_t *fields_pack(Packing *packing, const Field *fields, const void *object);

/* Sets every field of `object`, and frees what it replaces. An absent bundle is left as it is. */
void fields_unpack(Unpacking *unpacking, const Field *fields, json_t *packed, void *object);

/* The same for all of an array, which for unpacking is empty and clears its new elements. */
json_t *fields_pack_each(Packing *packing, const Field *fields, GArray *objects);
void fields_unpack_each(Unpacking *unpacking, const Field *fields, json_t *list, GArray *objects);

/* A text is any bytes, which JSON's are not. NULL gives NULL, as does what is not a packed text. */
json_t *fields_pack_text(const char *text);
char *fields_unpack_text(json_t *value);

/* Notes a fault in `what`, unless `is_sound`. Returns whether all is well so far. */
bool fields_expect(Unpacking *unpacking, bool is_sound, const char *what);

/* Compact, and the same for the same value. Takes `value`. */
GBytes *fields_to_bytes(json_t *value);

/* NULL unless `text` is JSON. */
json_t *fields_from_bytes(GBytes *text);
