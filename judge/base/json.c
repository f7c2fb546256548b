#include "base/json.h"

#include <math.h>

enum { SCHEMA = 1, DIGITS = 15 };

json_t *json_from_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ?: "", -1);
    return json_string_nocheck(valid);
}

json_t *json_from_texts(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (size_t index = 0; index < texts->len; index++) {
        json_array_append_new(list, json_from_text(texts->pdata[index]));
    }
    return list;
}

json_t *json_from_words(char *const *words)
{
    json_t *list = json_array();
    for (; words && *words; words++) {
        json_array_append_new(list, json_from_text(*words));
    }
    return list;
}

json_t *json_from_number(double value)
{
    if (!isfinite(value)) {
        return json_null();
    }
    if (value == trunc(value) && fabs(value) < 1e15) {
        return json_integer((json_int_t)value);
    }
    return json_real(value);
}

json_t *json_new_line(const char *type)
{
    return json_pack("{si ss}", "schema", SCHEMA, "type", type);
}

void json_append_line(GString *lines, const json_t *value)
{
    char *text = json_dumps(value, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(DIGITS));
    g_string_append_c(g_string_append(lines, text), '\n');
    free(text);
}

void json_write_line(FILE *stream, json_t *value)
{
    g_autoptr(GString) line = g_string_new(NULL);
    json_append_line(line, value);
    fputs(line->str, stream);
    fflush(stream);
    json_decref(value);
}
