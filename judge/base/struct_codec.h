/*
 * Structures as JSON and back, without loss, by one table of their fields. The same value always
 * gives the same text, so the text can be hashed. Files appear by the names of their blobs.
 *
 * A field that is zero is left out, and a key that is not in the table is refused. So an older
 * judge reads whatever uses nothing newer, and never judges by half of a problem's rules.
 */
#pragma once

#include "base/blob.h"
#include "base/bundle.h"

#include <jansson.h>

typedef struct {
    BlobSet *blobs;     /* gets each blob that is named; may be NULL where there is none */
    GHashTable *hashed; /* GBytes -> Blob, so that a file in many bundles is hashed once */
} Encoder;

void encoder_clear(Encoder *encoder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Encoder, encoder_clear)

/* Where named blobs come from. */
typedef struct {
    Blob *(*get)(const char *name, void *context, GError **error);
    void *context;
} BlobSource;

/* It keeps the first error, after which what it makes is only good for freeing. */
typedef struct {
    const BlobSource *source;
    GError *error;
} Decoder;

typedef enum {
    FIELD_BOOL,
    FIELD_INT,
    FIELD_UNSIGNED, /* an enum too */
    FIELD_UNSIGNED_64,
    FIELD_DOUBLE,
    FIELD_LONG_DOUBLE,
    FIELD_WORDS,
    FIELD_BLOB,
    FIELD_BUNDLE,
    FIELD_CHAR_ARRAY,
    FIELD_TEXT,
    FIELD_FILE_NAME,          /* text that may become a path in a box, so must not lead out of it */
    FIELD_BORROWED_FILE_NAME, /* the same, where the structure does not own it */
    FIELD_CUSTOM,
} StructFieldKind;

/* A table ends with a NULL key. */
typedef struct {
    const char *key;
    size_t offset;
    StructFieldKind kind;
    unsigned most; /* the last value of an enum, or the size of a char array; else 0 */

    /* For FIELD_CUSTOM. Both get the whole structure. What encodes as NULL is not decoded. */
    json_t *(*encode)(Encoder *encoder, const void *object);
    void (*decode)(Decoder *decoder, json_t *value, void *object);
} StructField;

// clang-format off
#define FIELD_AS(type, member, as) {.key = #member, .offset = offsetof(type, member), .kind = (as)}
#define FIELD_ENUM(type, member, last) \
    {.key = #member, .offset = offsetof(type, member), .kind = FIELD_UNSIGNED, .most = (last)}
#define FIELD_CHARS(type, member) {.key = #member, .offset = offsetof(type, member), \
    .kind = FIELD_CHAR_ARRAY, .most = G_SIZEOF_MEMBER(type, member)}
#define FIELD_BY(type, member, to_json, from_json) {.key = #member, \
    .offset = offsetof(type, member), .kind = FIELD_CUSTOM, .encode = (to_json), \
    .decode = (from_json)}
#define FIELD(type, member) FIELD_AS(type, member, _Generic(((type *)NULL)->member, \
    bool: FIELD_BOOL,               \
    int: FIELD_INT,                 \
    unsigned: FIELD_UNSIGNED,       \
    guint64: FIELD_UNSIGNED_64,     \
    double: FIELD_DOUBLE,           \
    long double: FIELD_LONG_DOUBLE, \
    char *: FIELD_TEXT,             \
    GStrv: FIELD_WORDS,             \
    Blob *: FIELD_BLOB,             \
    Bundle *: FIELD_BUNDLE))
// clang-format on

json_t *struct_encode(Encoder *encoder, const StructField *fields, const void *object);

/* Sets the fields of `object` in the table's order, and frees what it replaces. */
void struct_decode(Decoder *decoder, const StructField *fields, json_t *encoded, void *object);

/* The same for all of an array, which for decoding is empty and clears its new elements. */
json_t *struct_encode_array(Encoder *encoder, const StructField *fields, GArray *objects);
void struct_decode_array(Decoder *decoder, const StructField *fields, json_t *list,
                         GArray *objects);

/* Adds all that `fields` list of `object`. */
void struct_add_to_digest(const StructField *fields, const void *object, GChecksum *digest);

/* A text is any bytes, which JSON's are not. NULL gives NULL, as does what is no encoded text. */
json_t *struct_encode_text(const char *text);
char *struct_decode_text(json_t *value);

/* Fails with JUDGE_ERROR_SYSTEM, naming `what`, unless `is_valid`. Returns whether all is well. */
bool decoder_expect(Decoder *decoder, bool is_valid, const char *what);

/* Compact, and the same for the same value. Takes `value`. */
GBytes *json_to_bytes(json_t *value);

/* NULL unless `text` is JSON. */
json_t *json_from_bytes(GBytes *text);
