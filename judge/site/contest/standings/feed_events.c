#include "site/contest/standings/feed_events.h"

#include "site/contest/clics_time.h"

#define MAX_LINE_MIB 128 /* one event may hold a whole collection */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char *const TYPE_NAMES[FEED_TYPE_COUNT] = {
    "contest", "state", "judgement-types", "problems", "teams", "submissions", "judgements",
};

static const char *const OTHER_TYPES[] = {
    "languages", "groups",         "organizations", "persons",    "accounts",
    "runs",      "clarifications", "awards",        "commentary", NULL,
};

static void object_free(void *data)
{
    FeedObject *object = data;
    g_free(object->id);
    json_decref(object->data);
    g_free(object);
}

void feed_events_free(FeedEvents *events)
{
    for (FeedEventType type = 0; type < FEED_TYPE_COUNT; type++) {
        g_hash_table_unref(events->objects[type]);
    }
    g_free(events->unknown_type);
    g_free(events);
}

static bool put_object(FeedEvents *events, FeedEventType type, const char *id, json_t *data,
                       size_t line, GError **error)
{
    if (!json_is_object(data) || !id) {
        return error_input(error,
                           "the data of a \"%s\" event must be an object with a string as id",
                           TYPE_NAMES[type]);
    }
    FeedObject *object = g_hash_table_lookup(events->objects[type], id);
    if (!object) {
        object = g_new(FeedObject, 1);
        *object =
            (FeedObject){.id = g_strdup(id), .source = events->name, .arrival = events->arrivals++};
        g_hash_table_insert(events->objects[type], object->id, object);
    }
    json_decref(object->data);
    object->data = json_incref(data);
    object->line = line;
    return true;
}

static const char *id_of(const json_t *object)
{
    return json_string_value(json_object_get(object, "id"));
}

/* `items` is an array, or null for none. */
static bool put_collection(FeedEvents *events, FeedEventType type, const json_t *items, size_t line,
                           GError **error)
{
    g_hash_table_remove_all(events->objects[type]);
    for (size_t index = 0; index < json_array_size(items); index++) {
        json_t *item = json_array_get(items, index);
        if (!put_object(events, type, id_of(item), item, line, error)) {
            return false;
        }
    }
    return true;
}

/* FEED_TYPE_COUNT for any other type. An unknown one may be a server's extension, or a typo. */
static FeedEventType find_type(FeedEvents *events, const char *name, size_t line)
{
    FeedEventType type = 0;
    while (type < FEED_TYPE_COUNT && strcmp(name, TYPE_NAMES[type]) != 0) {
        type++;
    }
    if (type == FEED_TYPE_COUNT && !events->unknown_type_line &&
        !g_strv_contains(OTHER_TYPES, name)) {
        events->unknown_type_line = line;
        events->unknown_type = g_strdup(name);
    }
    return type;
}

static bool apply_event(FeedEvents *events, const json_t *event, size_t line, GError **error)
{
    const char *name = json_string_value(json_object_get(event, "type"));
    json_t *data = json_object_get(event, "data");
    if (!name || !data) {
        return error_input(error, "an event must be an object with \"type\" and \"data\"");
    }
    if (json_object_get(event, "op")) {
        return error_input(error, "\"op\" marks an old form of feed; export it as CLICS 2023-06");
    }
    FeedEventType type = find_type(events, name, line);
    if (type == FEED_TYPE_COUNT) {
        return true;
    }
    const json_t *given_id = json_object_get(event, "id");
    const char *id = type <= FEED_STATE ? "" : json_string_value(given_id);
    if (!id && given_id && !json_is_null(given_id)) {
        return error_input(error, "an event's id must be a string, or null");
    }
    if (!id && (json_is_array(data) || json_is_null(data))) {
        return put_collection(events, type, data, line, error);
    }
    if (json_is_null(data)) {
        g_hash_table_remove(events->objects[type], id);
        return true;
    }
    return put_object(events, type, id ?: id_of(data), data, line, error);
}

static bool apply_line(FeedEvents *events, const GString *text, size_t line, GError **error)
{
    size_t start = g_str_has_prefix(text->str, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    if (start + strspn(text->str + start, " \t\r\n") == text->len) {
        return true; /* a server sends empty lines to keep the connection alive */
    }
    json_error_t cause;
    json_auto_t *event = json_loadb(text->str + start, text->len - start, JSON_ALLOW_NUL, &cause);
    if (event) {
        return apply_event(events, event, line, error);
    }
    /* A cut inside an escape or a character is reported as a bad token just before the end. */
    bool ran_out = json_error_code(&cause) == json_error_premature_end_of_input ||
                   start + (size_t)cause.position + strlen("\\u0000") >= text->len;
    if (ran_out && text->str[text->len - 1] != '\n') {
        events->truncated_line = line;
        return true;
    }
    return error_input(error, "%s; a feed has one whole JSON object on each line", cause.text);
}

/* With its line end, if it has one. Empty at the end of the stream. */
static bool read_line(FILE *stream, GString *text, GError **error)
{
    g_string_truncate(text, 0);
    for (int byte = 0; byte != '\n' && (byte = getc_unlocked(stream)) != EOF;) {
        g_string_append_c(text, (char)byte);
        if (text->len > (size_t)MAX_LINE_MIB << 20) {
            return error_input(error, "the line is longer than %d MiB", MAX_LINE_MIB);
        }
    }
    if (!ferror(stream)) {
        return true;
    }
    return error_errno(error, JUDGE_ERROR_INPUT, "cannot read");
}

FeedEvents *feed_events_read(FILE *stream, const char *name, GError **error)
{
    g_autoptr(FeedEvents) events = g_new0(FeedEvents, 1);
    events->name = name;
    for (FeedEventType type = 0; type < FEED_TYPE_COUNT; type++) {
        events->objects[type] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, object_free);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t line = 1; !feof(stream); line++) {
        if (!read_line(stream, text, error) || !apply_line(events, text, line, error)) {
            g_prefix_error(error, "%s:%zu: ", name, line);
            return NULL;
        }
    }
    return g_steal_pointer(&events);
}

const FeedObject *feed_events_find(const FeedEvents *events, FeedEventType type, const char *id)
{
    return id ? g_hash_table_lookup(events->objects[type], id) : NULL;
}

static int compare_arrivals(const void *left, const void *right)
{
    const FeedObject *a = *(const FeedObject *const *)left;
    const FeedObject *b = *(const FeedObject *const *)right;
    return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

GPtrArray *feed_events_list(const FeedEvents *events, FeedEventType type)
{
    GPtrArray *list = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, events->objects[type]);
    for (void *object = NULL; g_hash_table_iter_next(&each, NULL, &object);) {
        g_ptr_array_add(list, object);
    }
    g_ptr_array_sort(list, compare_arrivals);
    return list;
}

bool feed_events_has(const FeedObject *object, const char *key)
{
    const json_t *value = json_object_get(object->data, key);
    return value && !json_is_null(value);
}

const char *feed_events_text(const FeedObject *object, const char *key)
{
    return json_string_value(json_object_get(object->data, key));
}

bool feed_events_mismatch(const FeedObject *object, const char *key, const char *wanted,
                          GError **error)
{
    const json_t *value = json_object_get(object->data, key);
    g_autofree char *shown = value ? json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) : NULL;
    return error_input(error, "%s:%zu: %s must be %s, %s %.60s", object->source, object->line, key,
                       wanted, shown ? "not" : "but is", shown ?: "missing");
}

bool feed_events_read_span(const FeedObject *object, const char *key, gint64 *span_ms,
                           GError **error)
{
    if (clics_time_parse_span(feed_events_text(object, key), span_ms)) {
        return true;
    }
    return feed_events_mismatch(object, key, "a time such as \"1:30:00\"", error);
}
