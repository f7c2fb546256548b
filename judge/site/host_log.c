#include "site/host_log.h"

#include "base/terminal.h"

/* Room for the usernames of one request for new passwords. */
enum { MAX_VALUE_BYTES = 3000 };

/* A table or a nested object may have passwords under any name. */
static bool is_simple(const json_t *value)
{
    for (size_t index = 0; index < json_array_size(value); index++) {
        const json_t *item = json_array_get(value, index);
        if (json_is_array(item) || !is_simple(item)) {
            return false;
        }
    }
    return !json_is_object(value) && !strpbrk(json_string_value(value) ?: "", "\r\n\t");
}

static json_t *summarise(json_t *fields)
{
    json_t *summary = json_object();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (fields, key, value) {
        bool is_long = json_dumpb(value, NULL, 0, JSON_ENCODE_ANY) > MAX_VALUE_BYTES;
        bool is_secret = strstr(key, "password") || !is_simple(value);
        json_object_set_new(summary, key,
                            is_long || is_secret ? json_string("…") : json_incref(value));
    }
    return summary;
}

bool host_log_add_command(sqlite3 *database, const char *action, json_t *fields, GError **error)
{
    g_autofree char *details = json_dumps(fields, JSON_COMPACT);
    char *statement = sqlite3_mprintf("INSERT INTO host_log (time_ms, member, action, details)"
                                      " VALUES (%lld, 0, %Q, %Q)",
                                      (long long)site_now_ms(), action, details ?: "{}");
    bool is_added = store_file_run(database, statement, error);
    sqlite3_free(statement);
    return is_added;
}

/* The action has been done, so a failure here does not become the request's. */
void host_log_add(const Access *access, const char *action, json_t *fields)
{
    const Contest *contest = access->contest;
    json_auto_t *summary = summarise(fields);
    g_autofree char *details = json_dumps(summary, JSON_COMPACT);
    g_autoptr(GError) error = NULL;
    if (!store_change(
            access->site->store, &error, "INSERT INTO host_log VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            "iiisss", access->now_ms, access->viewer ? access->viewer->id : 0,
            contest ? contest->key : 0, contest ? contest->name : NULL, action, details)) {
        terminal_message("error", "%s was done but not logged: %s", action, error->message);
    }
}
