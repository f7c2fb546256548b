#include "site/client/remote_attempt.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/json.h"
#include "base/pattern.h"
#include "base/terminal.h"

enum {
    MAX_FILE_BYTES = 32 * 1024 * 1024,
    OUTAGE_SECONDS = 300,
    JUDGING_SECONDS = 900,
    EXPLAINING_SECONDS = 10,
    FIRST_PAUSE_MS = 250,
    LONGEST_PAUSE_MS = 3000,
};

void remote_attempt_clear(RemoteAttempt *remote)
{
    g_clear_pointer(&remote->client, clics_client_free);
    g_free(remote->course);
    g_free(remote->assignment);
    json_decref(remote->attempt);
}

void remote_attempt_read_url(RemoteAttempt *remote, const char *url)
{
    g_autoptr(Pattern) page = pattern_compile("#/course/([^/]+)(?:/a/([^/]+))?", 0, NULL);
    g_autoptr(PatternMatch) match = pattern_find(page, url, -1);
    g_autofree char *assignment = match ? pattern_match_group(match, 2) : NULL;
    if (match && !remote->course) {
        remote->course = pattern_match_group(match, 1);
    }
    if (assignment && *assignment && !remote->assignment) {
        remote->assignment = g_steal_pointer(&assignment);
    }
}

static void add_file(json_t *files, const char *name, GBytes *content)
{
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    json_array_append_new(files,
                          json_pack("{so ss}", "name", json_from_text(name), "base64", encoded));
}

/* Among several paths a folder keeps its name, which may be that of a task. */
static bool add_path(json_t *files, const char *path, bool is_only, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *own = g_path_get_basename(absolute);
    if (!file_is_folder(path)) {
        g_autoptr(GBytes) content = file_read(path, MAX_FILE_BYTES, error);
        if (content) {
            add_file(files, own, content);
        }
        return content != NULL;
    }
    g_autoptr(Bundle) inside = gather_wrapped(path, error);
    for (size_t index = 0; inside && index < inside->len; index++) {
        const BundleFile *file = bundle_file(inside, index);
        g_autofree char *name = g_build_filename(is_only ? "" : own, file->name, NULL);
        add_file(files, name, file->content);
    }
    return inside != NULL;
}

static char *make_path(const RemoteAttempt *remote, const char *rest)
{
    g_autofree char *course = g_uri_escape_string(remote->course, NULL, false);
    g_autofree char *assignment = g_uri_escape_string(remote->assignment, NULL, false);
    return g_strconcat("ui/courses/", course, "/assignments/", assignment, rest, NULL);
}

static gint64 seconds_now(void)
{
    return g_get_monotonic_time() / G_TIME_SPAN_SECOND;
}

static void pause_longer(gulong *pause_ms)
{
    g_usleep(*pause_ms * 1000);
    *pause_ms = MIN(*pause_ms * 3 / 2, LONGEST_PAUSE_MS);
}

static json_t *ask_patiently(const RemoteAttempt *remote, const char *rest, const json_t *body,
                             GError **error)
{
    g_autofree char *path = make_path(remote, rest);
    gint64 give_up = seconds_now() + OUTAGE_SECONDS;
    for (gulong pause_ms = FIRST_PAUSE_MS;; pause_longer(&pause_ms)) {
        g_clear_error(error);
        json_t *reply = clics_client_ask_site(remote->client, path, body, error);
        if (reply || !clics_client_may_recover(remote->client) || seconds_now() > give_up) {
            return reply;
        }
        if (pause_ms == FIRST_PAUSE_MS) {
            terminal_message("warning", "%s; trying again", (*error)->message);
        }
    }
}

bool remote_attempt_send(RemoteAttempt *remote, char *const *paths, GError **error)
{
    g_autofree char *token = g_uuid_string_random();
    json_auto_t *body = json_pack("{s[] ss}", "files", "token", token);
    for (char *const *path = paths; *path; path++) {
        if (!add_path(json_object_get(body, "files"), *path, !paths[1], error)) {
            return false;
        }
    }
    /* A wrong address or login is told at once, and not taken for an outage. */
    g_autofree char *page = make_path(remote, "");
    json_auto_t *assignment = clics_client_ask_site(remote->client, page, NULL, error);
    remote->attempt = assignment ? ask_patiently(remote, "/attempts", body, error) : NULL;
    return remote->attempt != NULL;
}

int remote_attempt_number(const RemoteAttempt *remote)
{
    return (int)json_integer_value(json_object_get(remote->attempt, "number"));
}

static bool is_true(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

bool remote_attempt_await_feedback(RemoteAttempt *remote, GError **error)
{
    int number = remote_attempt_number(remote);
    g_autofree char *rest = g_strdup_printf("/attempts/%d", number);
    gint64 give_up = seconds_now() + JUDGING_SECONDS;
    for (gulong pause_ms = FIRST_PAUSE_MS; seconds_now() <= give_up; pause_longer(&pause_ms)) {
        g_autoptr(GError) cause = NULL;
        json_t *detail = ask_patiently(remote, rest, NULL, &cause);
        if (!detail) {
            return error_system(error,
                                "attempt %d is handed in, but its feedback cannot be read: %s",
                                number, cause->message);
        }
        json_decref(remote->attempt);
        remote->attempt = detail;
        if (is_true(detail, "is_judged") && !is_true(detail, "is_explaining")) {
            return true;
        }
        if (is_true(detail, "is_judged")) {
            give_up = MIN(give_up, seconds_now() + EXPLAINING_SECONDS);
        }
    }
    return is_true(remote->attempt, "is_judged") ||
           error_system(error, "attempt %d is handed in, but not judged yet; see its page", number);
}
