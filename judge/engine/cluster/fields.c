#include "engine/cluster/fields.h"

json_t *fields_pack_text(const char *text)
{
    g_autofree char *escaped = text ? g_strescape(text, "\"") : NULL;
    return escaped ? json_string_nocheck(escaped) : NULL;
}

static json_t *pack_words(char *const *words)
{
    json_t *list = words ? json_array() : NULL;
    for (; words && *words; words++) {
        json_array_append_new(list, fields_pack_text(*words));
    }
    return list;
}

static json_t *pack_whole(json_int_t number)
{
    return number != 0 ? json_integer(number) : NULL;
}

/* As text, since JSON's numbers are finite and no longer than a double. */
static json_t *pack_real(long double number, int digits)
{
    return number != 0 ? json_sprintf("%.*Lg", digits, number) : NULL;
}

static json_t *pack_bundle(Packing *packing, const Bundle *bundle)
{
    if (!bundle || bundle->len == 0) {
        return NULL;
    }
    g_autoptr(GVariant) variant = g_variant_ref_sink(bundle_to_variant(bundle));
    g_autoptr(GBytes) content = g_variant_get_data_as_bytes(variant);
    return json_string(cargo_add_bytes(packing->cargo, content));
}

static json_t *pack_file(Packing *packing, const char *path)
{
    bool is_wanted = path && !packing->error;
    return is_wanted ? json_string(cargo_add_file(packing->cargo, path, &packing->error)) : NULL;
}

static json_t *pack_value(Packing *packing, FieldKind kind, const void *at)
{
    switch (kind) {
    case FIELD_BOOL:
        return *(const bool *)at ? json_true() : NULL;
    case FIELD_INT:
        return pack_whole(*(const int *)at);
    case FIELD_UNSIGNED:
        return pack_whole(*(const unsigned *)at);
    case FIELD_UNSIGNED_64:
        return pack_whole((json_int_t) * (const guint64 *)at);
    case FIELD_DOUBLE:
        return pack_real(*(const double *)at, DBL_DECIMAL_DIG);
    case FIELD_LONG_DOUBLE:
        return pack_real(*(const long double *)at, LDBL_DECIMAL_DIG);
    case FIELD_WORDS:
        return pack_words(*(const GStrv *)at);
    case FIELD_BUNDLE:
        return pack_bundle(packing, *(Bundle *const *)at);
    case FIELD_FILE:
        return pack_file(packing, *(char *const *)at);
    default:
        return fields_pack_text(*(char *const *)at);
    }
}

json_t *fields_pack(Packing *packing, const Field *fields, const void *object)
{
    json_t *packed = json_object();
    for (const Field *field = fields; field->key; field++) {
        json_t *value = pack_value(packing, field->kind, (const char *)object + field->offset);
        if (value) {
            json_object_set_new_nocheck(packed, field->key, value);
        }
    }
    return packed;
}

json_t *fields_pack_each(Packing *packing, const Field *fields, GArray *objects)
{
    json_t *list = json_array();
    size_t size = g_array_get_element_size(objects);
    for (size_t index = 0; index < objects->len; index++) {
        json_array_append_new(list, fields_pack(packing, fields, objects->data + index * size));
    }
    return list;
}

bool fields_expect(Unpacking *unpacking, bool is_sound, const char *what)
{
    if (!is_sound && !unpacking->error) {
        error_system(&unpacking->error,
                     "cannot read \"%s\" in a message; are the client and the worker the same "
                     "version?",
                     what);
    }
    return !unpacking->error;
}

static bool stays_inside(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    return *name != '/' && !g_strv_contains((const char *const *)parts, "..");
}

char *fields_unpack_text(json_t *value)
{
    const char *escaped = json_string_value(value);
    size_t backslashes = 0;
    for (size_t left = json_string_length(value); left > 0 && escaped[left - 1] == '\\'; left--) {
        backslashes++;
    }
    /* GLib logs a warning for a backslash that escapes nothing. */
    return escaped && backslashes % 2 == 0 ? g_strcompress(escaped) : NULL;
}

static bool unpack_words(json_t *value, GStrv *words)
{
    g_strfreev(*words);
    *words = value ? g_new0(char *, json_array_size(value) + 1) : NULL;
    for (size_t index = 0; value && index < json_array_size(value); index++) {
        (*words)[index] = fields_unpack_text(json_array_get(value, index));
        if (!(*words)[index]) {
            return false;
        }
    }
    return !value || json_is_array(value);
}

static bool unpack_bundle(Unpacking *unpacking, const char *lot, Bundle **bundle)
{
    g_autoptr(GBytes) content = depot_bytes(unpacking->supplier, lot, &unpacking->error);
    if (!content) {
        return false;
    }
    g_autoptr(GVariant) variant = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(BUNDLE_VARIANT_TYPE), content, FALSE));
    g_clear_pointer(bundle, g_ptr_array_unref);
    *bundle = bundle_from_variant(variant);
    for (size_t index = 0; index < (*bundle)->len; index++) {
        const char *name = bundle_file(*bundle, index)->name;
        if (!*name || !stays_inside(name)) {
            return false;
        }
    }
    return (*bundle)->len > 0;
}

static bool unpack_string(Unpacking *unpacking, FieldKind kind, json_t *value, char **at)
{
    g_autofree char *text = fields_unpack_text(value);
    if ((value && !text) || (text && kind >= FIELD_NAME && !stays_inside(text))) {
        return false;
    }
    if (kind == FIELD_BORROWED_NAME) {
        *at = (char *)g_intern_string(text);
        return true;
    }
    g_free(*at);
    *at = text && kind == FIELD_FILE ? depot_file(unpacking->supplier, text, &unpacking->error)
                                     : g_steal_pointer(&text);
    return true;
}

/* Returns false if `value`, which may be NULL, is not of the field's kind. */
static bool unpack_value(Unpacking *unpacking, const Field *field, json_t *value, void *at)
{
    json_int_t whole = json_integer_value(value);
    const char *real = json_string_value(value) ?: "0";
    switch (field->kind) {
    case FIELD_BOOL:
        *(bool *)at = json_is_true(value);
        return !value || json_is_boolean(value);
    case FIELD_INT:
        *(int *)at = (int)whole;
        return !value || json_is_integer(value);
    case FIELD_UNSIGNED:
        *(unsigned *)at = (unsigned)CLAMP(whole, 0, field->most ?: UINT_MAX);
        return !value || (json_is_integer(value) && *(unsigned *)at == whole);
    case FIELD_UNSIGNED_64:
        *(guint64 *)at = (guint64)whole;
        return !value || json_is_integer(value);
    case FIELD_DOUBLE:
        *(double *)at = g_ascii_strtod(real, NULL);
        return !value || json_is_string(value);
    case FIELD_LONG_DOUBLE:
        *(long double *)at = strtold(real, NULL);
        return !value || json_is_string(value);
    case FIELD_WORDS:
        return unpack_words(value, at);
    case FIELD_BUNDLE:
        return !value || unpack_bundle(unpacking, json_string_value(value), at);
    default:
        return unpack_string(unpacking, field->kind, value, at);
    }
}

static bool is_listed(const Field *fields, const char *key)
{
    while (fields->key && strcmp(fields->key, key) != 0) {
        fields++;
    }
    return fields->key != NULL;
}

void fields_unpack(Unpacking *unpacking, const Field *fields, json_t *packed, void *object)
{
    const char *key = NULL;
    json_t *value = NULL;
    fields_expect(unpacking, json_is_object(packed), fields->key);
    json_object_foreach (packed, key, value) {
        fields_expect(unpacking, is_listed(fields, key), key);
    }
    for (const Field *field = fields; field->key && !unpacking->error; field++) {
        value = json_object_get(packed, field->key);
        bool is_sound = unpack_value(unpacking, field, value, (char *)object + field->offset);
        fields_expect(unpacking, is_sound, field->key);
    }
}

void fields_unpack_each(Unpacking *unpacking, const Field *fields, json_t *list, GArray *objects)
{
    size_t size = g_array_get_element_size(objects);
    g_array_set_size(objects, json_array_size(list));
    for (size_t index = 0; index < objects->len; index++) {
        fields_unpack(unpacking, fields, json_array_get(list, index), objects->data + index * size);
    }
}

GBytes *fields_to_bytes(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    return g_bytes_new_with_free_func(text, strlen(text), free, text);
}

json_t *fields_from_bytes(GBytes *text)
{
    return json_loadb(g_bytes_get_data(text, NULL), g_bytes_get_size(text), 0, NULL);
}
