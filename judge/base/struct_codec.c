#include "base/struct_codec.h"

#include "base/digest.h"

void encoder_clear(Encoder *encoder)
{
    g_clear_pointer(&encoder->hashed, g_hash_table_unref);
}

json_t *struct_encode_text(const char *text)
{
    g_autofree char *escaped = text ? g_strescape(text, "\"") : NULL;
    return escaped ? json_string_nocheck(escaped) : NULL;
}

static json_t *encode_words(char *const *words)
{
    json_t *list = words ? json_array() : NULL;
    for (; words && *words; words++) {
        json_array_append_new(list, struct_encode_text(*words));
    }
    return list;
}

static json_t *encode_integer(json_int_t number)
{
    return number != 0 ? json_integer(number) : NULL;
}

/* As text, since JSON's numbers are finite and no longer than a double. */
static json_t *encode_real(long double number, int digits)
{
    return number != 0 ? json_sprintf("%.*Lg", digits, number) : NULL;
}

static json_t *encode_blob(Encoder *encoder, Blob *blob)
{
    if (!blob) {
        return NULL;
    }
    blob_set_add(encoder->blobs, blob);
    return json_string_nocheck(blob_name(blob));
}

static json_t *encode_content(Encoder *encoder, GBytes *content)
{
    if (!encoder->hashed) {
        encoder->hashed = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)blob_unref);
    }
    Blob *blob = g_hash_table_lookup(encoder->hashed, content);
    if (!blob) {
        blob = blob_from_bytes(content);
        g_hash_table_insert(encoder->hashed, content, blob);
    }
    return encode_blob(encoder, blob);
}

/* [[name, blob], …] */
static json_t *encode_bundle(Encoder *encoder, const Bundle *bundle)
{
    if (!bundle || bundle->len == 0) {
        return NULL;
    }
    json_t *list = json_array();
    for (size_t index = 0; index < bundle->len; index++) {
        const BundleFile *file = bundle_file(bundle, index);
        json_array_append_new(list, json_pack("[oo]", struct_encode_text(file->name),
                                              encode_content(encoder, file->content)));
    }
    return list;
}

static json_t *encode_field(Encoder *encoder, const StructField *field, const void *object)
{
    const void *at = (const char *)object + field->offset;
    switch (field->kind) {
    case FIELD_BOOL:
        return *(const bool *)at ? json_true() : NULL;
    case FIELD_INT:
        return encode_integer(*(const int *)at);
    case FIELD_UNSIGNED:
        return encode_integer(*(const unsigned *)at);
    case FIELD_UNSIGNED_64:
        return encode_integer((json_int_t) * (const guint64 *)at);
    case FIELD_DOUBLE:
        return encode_real(*(const double *)at, DBL_DECIMAL_DIG);
    case FIELD_LONG_DOUBLE:
        return encode_real(*(const long double *)at, LDBL_DECIMAL_DIG);
    case FIELD_WORDS:
        return encode_words(*(const GStrv *)at);
    case FIELD_BLOB:
        return encode_blob(encoder, *(Blob *const *)at);
    case FIELD_BUNDLE:
        return encode_bundle(encoder, *(Bundle *const *)at);
    case FIELD_CHAR_ARRAY:
        return *(const char *)at ? struct_encode_text(at) : NULL;
    case FIELD_CUSTOM:
        return field->encode(encoder, object);
    default:
        return struct_encode_text(*(char *const *)at);
    }
}

json_t *struct_encode(Encoder *encoder, const StructField *fields, const void *object)
{
    json_t *encoded = json_object();
    for (const StructField *field = fields; field->key; field++) {
        json_t *value = encode_field(encoder, field, object);
        if (value) {
            json_object_set_new_nocheck(encoded, field->key, value);
        }
    }
    return encoded;
}

json_t *struct_encode_array(Encoder *encoder, const StructField *fields, GArray *objects)
{
    json_t *list = json_array();
    size_t size = g_array_get_element_size(objects);
    for (size_t index = 0; index < objects->len; index++) {
        json_array_append_new(list, struct_encode(encoder, fields, objects->data + index * size));
    }
    return list;
}

void struct_add_to_digest(const StructField *fields, const void *object, GChecksum *digest)
{
    g_autoptr(BlobSet) blobs = blob_set_new();
    g_auto(Encoder) encoder = {.blobs = blobs};
    g_autoptr(GBytes) text = json_to_bytes(struct_encode(&encoder, fields, object));
    digest_add_bytes(digest, text);
}

bool decoder_expect(Decoder *decoder, bool is_valid, const char *what)
{
    if (!is_valid && !decoder->error) {
        error_system(&decoder->error,
                     "cannot read \"%s\" in a message; are the client and the worker the same "
                     "version?",
                     what);
    }
    return !decoder->error;
}

static bool stays_inside(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    return *name != '/' && !g_strv_contains((const char *const *)parts, "..");
}

char *struct_decode_text(json_t *value)
{
    const char *escaped = json_string_value(value);
    size_t backslashes = 0;
    for (size_t left = json_string_length(value); left > 0 && escaped[left - 1] == '\\'; left--) {
        backslashes++;
    }
    /* GLib logs a warning for a backslash that escapes nothing. */
    return escaped && backslashes % 2 == 0 ? g_strcompress(escaped) : NULL;
}

static bool decode_words(json_t *value, GStrv *words)
{
    g_strfreev(*words);
    *words = value ? g_new0(char *, json_array_size(value) + 1) : NULL;
    for (size_t index = 0; value && index < json_array_size(value); index++) {
        (*words)[index] = struct_decode_text(json_array_get(value, index));
        if (!(*words)[index]) {
            return false;
        }
    }
    return !value || json_is_array(value);
}

static Blob *get_blob(Decoder *decoder, json_t *name)
{
    if (!decoder->source || !blob_name_is_valid(json_string_value(name))) {
        return NULL;
    }
    return decoder->source->get(json_string_value(name), decoder->source->context, &decoder->error);
}

static bool decode_blob(Decoder *decoder, json_t *value, Blob **blob)
{
    blob_unref(*blob);
    *blob = value ? get_blob(decoder, value) : NULL;
    return !value || *blob;
}

/* Without a value, the structure keeps the empty bundle or the NULL that it was made with. */
static bool decode_bundle(Decoder *decoder, json_t *value, Bundle **bundle)
{
    if (!value) {
        return true;
    }
    g_clear_pointer(bundle, g_ptr_array_unref);
    *bundle = bundle_new();
    for (size_t index = 0; index < json_array_size(value); index++) {
        json_t *file = json_array_get(value, index);
        g_autofree char *name = struct_decode_text(json_array_get(file, 0));
        if (!name || !*name || !stays_inside(name)) {
            return false;
        }
        g_autoptr(Blob) blob = get_blob(decoder, json_array_get(file, 1));
        if (!blob) {
            return false;
        }
        g_autoptr(GBytes) content = blob_read(blob, G_MAXSIZE);
        bundle_put(*bundle, name, content);
    }
    return (*bundle)->len > 0;
}

static bool decode_string(const StructField *field, json_t *value, void *at)
{
    g_autofree char *text = struct_decode_text(value);
    if (value && !text) {
        return false;
    }
    if (field->kind == FIELD_CHAR_ARRAY) {
        return g_strlcpy(at, text ?: "", field->most) < field->most;
    }
    if (field->kind != FIELD_TEXT && text && !stays_inside(text)) {
        return false;
    }
    if (field->kind == FIELD_BORROWED_FILE_NAME) {
        *(const char **)at = g_intern_string(text);
    } else {
        g_free(*(char **)at);
        *(char **)at = g_steal_pointer(&text);
    }
    return true;
}

/* Returns false if `value`, which may be NULL, is not of the field's kind. */
static bool decode_field(Decoder *decoder, const StructField *field, json_t *value, void *object)
{
    void *at = (char *)object + field->offset;
    json_int_t integer = json_integer_value(value);
    const char *real = json_string_value(value) ?: "0";
    switch (field->kind) {
    case FIELD_BOOL:
        *(bool *)at = json_is_true(value);
        return !value || json_is_boolean(value);
    case FIELD_INT:
        *(int *)at = (int)integer;
        return !value || json_is_integer(value);
    case FIELD_UNSIGNED:
        *(unsigned *)at = (unsigned)CLAMP(integer, 0, field->most ?: UINT_MAX);
        return !value || (json_is_integer(value) && *(unsigned *)at == integer);
    case FIELD_UNSIGNED_64:
        *(guint64 *)at = (guint64)integer;
        return !value || json_is_integer(value);
    case FIELD_DOUBLE:
        *(double *)at = g_ascii_strtod(real, NULL);
        return !value || json_is_string(value);
    case FIELD_LONG_DOUBLE:
        *(long double *)at = strtold(real, NULL);
        return !value || json_is_string(value);
    case FIELD_WORDS:
        return decode_words(value, at);
    case FIELD_BLOB:
        return decode_blob(decoder, value, at);
    case FIELD_BUNDLE:
        return decode_bundle(decoder, value, at);
    case FIELD_CUSTOM:
        if (value) {
            field->decode(decoder, value, object);
        }
        return true;
    default:
        return decode_string(field, value, at);
    }
}

static bool is_listed(const StructField *fields, const char *key)
{
    while (fields->key && strcmp(fields->key, key) != 0) {
        fields++;
    }
    return fields->key != NULL;
}

void struct_decode(Decoder *decoder, const StructField *fields, json_t *encoded, void *object)
{
    const char *key = NULL;
    json_t *value = NULL;
    decoder_expect(decoder, json_is_object(encoded), fields->key);
    json_object_foreach (encoded, key, value) {
        decoder_expect(decoder, is_listed(fields, key), key);
    }
    for (const StructField *field = fields; field->key && !decoder->error; field++) {
        bool is_valid = decode_field(decoder, field, json_object_get(encoded, field->key), object);
        decoder_expect(decoder, is_valid, field->key);
    }
}

void struct_decode_array(Decoder *decoder, const StructField *fields, json_t *list, GArray *objects)
{
    size_t size = g_array_get_element_size(objects);
    g_array_set_size(objects, json_array_size(list));
    for (size_t index = 0; index < objects->len; index++) {
        struct_decode(decoder, fields, json_array_get(list, index), objects->data + index * size);
    }
}

GBytes *json_to_bytes(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    return g_bytes_new_with_free_func(text, strlen(text), free, text);
}

json_t *json_from_bytes(GBytes *text)
{
    return json_loadb(g_bytes_get_data(text, NULL), g_bytes_get_size(text), 0, NULL);
}
