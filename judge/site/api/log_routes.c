/* The route by which a host reads what hosts have done. */
#include "site/api/routes.h"
#include "site/host_log_sentence.h"

enum { PAGE_ENTRIES = 100 };

static void put_in_words(json_t *entry)
{
    json_auto_t *details =
        json_loads(json_string_value(json_object_get(entry, "details")), 0, NULL);
    g_autofree char *sentence =
        host_log_sentence(json_string_value(json_object_get(entry, "action")), details,
                          json_string_value(json_object_get(entry, "account")));
    json_object_set_new(entry, "text", json_string(sentence));
    json_object_del(entry, "action");
    json_object_del(entry, "details");
    json_object_del(entry, "account");
}

/* In the order of time and not of ids, since an imported contest brings its own past. */
static json_t *get_log(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    const char *before_text = request_argument(request, "before");
    gint64 before = 0;
    if (before_text && !g_ascii_string_to_signed(before_text, 10, 1, G_MAXINT64, &before, NULL)) {
        refusal_set(error, REFUSED_BAD_REQUEST, "before must be the id of an entry");
        return NULL;
    }
    bool is_for_all = !access->contest || access->site->only_contest;
    json_t *entries = store_select_json(
        access->site->store, error,
        "SELECT l.id, time_ms, m.name AS host, action, details,"
        " (SELECT username FROM members WHERE action GLOB 'accounts/[0-9]*'"
        "  AND id = CAST(substr(action, 10) AS INTEGER)) AS account,"
        " coalesce((SELECT name FROM contests WHERE key = l.contest), contest_name) AS contest"
        " FROM host_log l LEFT JOIN members m ON m.id = member"
        " WHERE (?1 = 0 OR l.contest = ?1)"
        " AND (?2 = 0 OR (time_ms, l.id) < (SELECT time_ms, id FROM host_log WHERE id = ?2))"
        " ORDER BY time_ms DESC, l.id DESC LIMIT ?3",
        "iid", is_for_all ? 0 : access->contest->key, before, PAGE_ENTRIES + 1);
    if (!entries) {
        return NULL;
    }
    bool has_more = json_array_remove(entries, PAGE_ENTRIES) == 0;
    for (size_t index = 0; index < json_array_size(entries); index++) {
        put_in_words(json_array_get(entries, index));
    }
    return json_pack("{so sb}", "entries", entries, "has_more", has_more);
}

const Route LOG_ROUTES[] = {
    {"GET", "/ui/host/log", get_log, FOR_HOSTS, 0},
    {0},
};
