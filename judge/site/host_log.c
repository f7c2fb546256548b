#include "site/host_log.h"

#include "base/terminal.h"

enum { MAX_VALUE_BYTES = 300 };

static json_t *summarise(json_t *fields)
{
    json_t *summary = json_object();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (fields, key, value) {
        bool is_long = json_dumpb(value, NULL, 0, JSON_ENCODE_ANY) > MAX_VALUE_BYTES;
        bool is_secret = strstr(key, "password") || strcmp(key, "base64") == 0;
        json_object_set_new(summary, key,
                            is_long || is_secret ? json_string("…") : json_incref(value));
    }
    return summary;
}

/* The action has been done, so a failure here does not become the request's. */
void host_log_add(const Access *access, const char *action, json_t *fields)
{
    json_auto_t *summary = summarise(fields);
    g_autofree char *details = json_dumps(summary, JSON_COMPACT);
    g_autoptr(GError) error = NULL;
    if (!store_change(access->site->store, &error,
                      "INSERT INTO host_log VALUES (NULL, ?, ?, ?, ?, ?)", "iisss", access->now_ms,
                      access->viewer->id, access->contest ? access->contest->id : NULL, action,
                      details)) {
        terminal_message("error", "%s was done but not logged: %s", action, error->message);
    }
}
