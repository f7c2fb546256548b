#include "site/client/remote_submission.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/notebook.h"
#include "base/terminal.h"
#include "language/detect.h"
#include "language/output_files.h"

enum {
    HOLD_SECONDS = 20, /* judge serve holds a request so long for a verdict; others do not */
    OUTAGE_SECONDS = 300,
    FIRST_PAUSE_MS = 250,
    LONGEST_PAUSE_MS = 3000,
};

void remote_submission_clear(RemoteSubmission *remote)
{
    g_clear_pointer(&remote->client, clics_client_free);
    g_clear_pointer(&remote->files, g_ptr_array_unref);
    json_decref(remote->contest);
    json_decref(remote->problem);
    json_decref(remote->language);
    json_decref(remote->submission);
    json_decref(remote->judgement);
}

const char *remote_submission_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key)) ?: "";
}

/* A new reference to the item whose `key` is `wanted`, preferably in the same letter case. */
static json_t *find_item(const json_t *items, const char *key, const char *wanted)
{
    json_t *found = NULL;
    for (size_t index = 0; *wanted && index < json_array_size(items); index++) {
        json_t *item = json_array_get(items, index);
        const char *name = remote_submission_text(item, key);
        if (strcmp(name, wanted) == 0 || (!found && g_ascii_strcasecmp(name, wanted) == 0)) {
            found = item;
        }
    }
    return json_incref(found);
}

/* Fails with `cause`, and the values that `flag` could have. */
static bool fail_with_choices(const char *cause, const char *flag, const json_t *items,
                              GError **error)
{
    g_autoptr(GString) message = g_string_new(cause);
    if (json_array_size(items) == 0) {
        return error_input(error, "the server shows no %s yet; has the contest started?",
                           flag + strlen("--"));
    }
    g_string_append_printf(message, "; give %s one of", flag);
    for (size_t index = 0; index < json_array_size(items); index++) {
        const json_t *item = json_array_get(items, index);
        g_string_append_printf(message, "%s %s", index ? "," : "",
                               remote_submission_text(item, "id"));
        if (*remote_submission_text(item, "label")) {
            g_string_append_printf(message, " (%s)", remote_submission_text(item, "label"));
        }
    }
    return error_input(error, "%s", message->str);
}

static char *contest_path(const RemoteSubmission *remote, const char *rest)
{
    g_autofree char *id =
        g_uri_escape_string(remote_submission_text(remote->contest, "id"), NULL, false);
    return g_strconcat("contests/", id, "/", rest, NULL);
}

static json_t *list_in_contest(const RemoteSubmission *remote, const char *rest, GError **error)
{
    g_autofree char *path = contest_path(remote, rest);
    return clics_client_list(remote->client, path, error);
}

static bool read_files(RemoteSubmission *remote, char **paths, GError **error)
{
    remote->files = bundle_new();
    for (char **path = paths; *path; path++) {
        g_autoptr(Bundle) more = gather(*path, GATHER_TRUSTED, error);
        if (!more) {
            return false;
        }
        size_t expected = remote->files->len + more->len;
        bundle_put_all(remote->files, more);
        if (remote->files->len != expected) {
            return error_input(error, "%s: two of the files have the same name", *path);
        }
    }
    return true;
}

static bool choose_contest(RemoteSubmission *remote, const char *wanted, GError **error)
{
    json_auto_t *contests = clics_client_list(remote->client, "contests", error);
    if (!contests) {
        return false;
    }
    wanted = wanted ?: clics_client_contest(remote->client);
    if (wanted) {
        remote->contest = find_item(contests, "id", wanted);
    } else if (json_array_size(contests) == 1) {
        remote->contest = json_incref(json_array_get(contests, 0));
    }
    if (remote->contest) {
        return true;
    }
    g_autofree char *cause = wanted ? g_strdup_printf("there is no contest \"%s\"", wanted)
                                    : g_strdup("the server has several contests");
    return fail_with_choices(cause, "--contest", contests, error);
}

static bool choose_problem(RemoteSubmission *remote, const char *wanted, const char *path,
                           GError **error)
{
    json_auto_t *problems = list_in_contest(remote, "problems", error);
    if (!problems) {
        return false;
    }
    g_autofree char *stem = file_stem(path);
    const char *name = wanted ?: stem;
    g_autofree char *dashed = g_strdelimit(g_strdup(name), "_", '-');
    remote->problem = find_item(problems, "id", name);
    if (!remote->problem) {
        remote->problem = find_item(problems, "label", name);
    }
    if (!remote->problem) {
        remote->problem = find_item(problems, "id", dashed);
    }
    if (remote->problem) {
        return true;
    }
    g_autofree char *cause = wanted ? g_strdup_printf("there is no problem \"%s\"", wanted)
                                    : g_strdup_printf("%s is not named after a problem", path);
    return fail_with_choices(cause, "--problem", problems, error);
}

/* A server may know the language by one of its aliases. */
static json_t *find_language(const json_t *offered, const Language *language)
{
    json_t *found = find_item(offered, "id", language->id);
    for (char **alias = language->aliases; !found && alias && *alias; alias++) {
        found = find_item(offered, "id", *alias);
    }
    return found;
}

/* The only one of `offered` that lists the extension of `path`, or NULL. */
static json_t *find_by_extension(const json_t *offered, const char *path)
{
    json_t *found = NULL;
    unsigned claims = 0;
    for (size_t index = 0; index < json_array_size(offered); index++) {
        json_t *language = json_array_get(offered, index);
        const json_t *extensions = json_object_get(language, "extensions");
        for (size_t at = 0; at < json_array_size(extensions); at++) {
            const char *extension = json_string_value(json_array_get(extensions, at));
            if (g_strcmp0(extension, file_extension(path)) == 0) {
                found = language;
                claims++;
            }
        }
    }
    return claims == 1 ? json_incref(found) : NULL;
}

static bool choose_language(RemoteSubmission *remote, const RemoteSubmissionOptions *options,
                            GError **error)
{
    json_auto_t *offered = list_in_contest(remote, "languages", error);
    if (!offered) {
        return false;
    }
    const char *wanted = options->language;
    const char *path = options->paths[0];
    const Language *known = wanted ? languages_find(options->languages, wanted, NULL)
                                   : detect_language(options->languages, remote->files, NULL);
    remote->language = wanted ? find_item(offered, "id", wanted) : NULL;
    if (!remote->language && known) {
        remote->language = find_language(offered, known);
    }
    if (!remote->language && !wanted) {
        remote->language = find_by_extension(offered, path);
    }
    if (!remote->language && !wanted && !known) {
        remote->language = find_item(offered, "id", OUTPUT_FILES.id);
    }
    if (remote->language) {
        return true;
    }
    const char *name = known ? known->id : wanted;
    g_autofree char *cause = name ? g_strdup_printf("the contest has no language \"%s\"", name)
                                  : g_strdup_printf("cannot tell the language of %s", path);
    return fail_with_choices(cause, "--language", offered, error);
}

static bool send_files(RemoteSubmission *remote, const char *first_path, GError **error)
{
    const char *language = remote_submission_text(remote->language, "id");
    g_autofree char *source = notebook_source_name(first_path);
    g_autofree char *entry =
        strcmp(language, "java") == 0 ? file_stem(source) : g_path_get_basename(source);
    g_autoptr(GStrvBuilder) form = g_strv_builder_new();
    g_strv_builder_add_many(form, "problem", remote_submission_text(remote->problem, "id"), NULL);
    g_strv_builder_add_many(form, "language", language, NULL);
    if (json_is_true(json_object_get(remote->language, "entry_point_required"))) {
        g_strv_builder_add_many(form, "entry_point", entry, NULL);
    }
    g_auto(GStrv) fields = g_strv_builder_end(form);
    g_autofree char *path = contest_path(remote, "submissions");
    remote->submission = clics_client_post(remote->client, path, fields, remote->files, error);
    return remote->submission != NULL;
}

bool remote_submission_send(RemoteSubmission *remote, const RemoteSubmissionOptions *options,
                            GError **error)
{
    return read_files(remote, options->paths, error) &&
           choose_contest(remote, options->contest, error) &&
           choose_problem(remote, options->problem, options->paths[0], error) &&
           choose_language(remote, options, error) && send_files(remote, options->paths[0], error);
}

/* Not every server filters by submission, and some list judgements that were superseded. */
static json_t *find_verdict(const json_t *judgements, const char *submission_id)
{
    json_t *found = NULL;
    for (size_t index = 0; index < json_array_size(judgements); index++) {
        json_t *judgement = json_array_get(judgements, index);
        if (strcmp(remote_submission_text(judgement, "submission_id"), submission_id) == 0 &&
            *remote_submission_text(judgement, "judgement_type_id") &&
            !json_is_false(json_object_get(judgement, "current")) &&
            !json_is_false(json_object_get(judgement, "valid"))) {
            found = judgement;
        }
    }
    return json_incref(found);
}

bool remote_submission_await_verdict(RemoteSubmission *remote, GError **error)
{
    const char *id = remote_submission_text(remote->submission, "id");
    g_autofree char *escaped = g_uri_escape_string(id, NULL, false);
    g_autofree char *query =
        g_strdup_printf("judgements?submission_id=%s&wait=%d", escaped, HOLD_SECONDS);
    gint64 give_up_us = 0; /* set during an outage */
    for (gulong pause_ms = FIRST_PAUSE_MS;; pause_ms = MIN(pause_ms * 3 / 2, LONGEST_PAUSE_MS)) {
        g_autoptr(GError) cause = NULL;
        json_auto_t *judgements = list_in_contest(remote, query, &cause);
        remote->judgement = find_verdict(judgements, id);
        if (remote->judgement) {
            return true;
        }
        gint64 now_us = g_get_monotonic_time();
        if (judgements) {
            give_up_us = 0;
        } else if (!clics_client_may_recover(remote->client) ||
                   (give_up_us && now_us > give_up_us)) {
            return error_system(error, "submission %s arrived, but its verdict cannot be read: %s",
                                id, cause->message);
        } else if (!give_up_us) {
            give_up_us = now_us + OUTAGE_SECONDS * G_TIME_SPAN_SECOND;
            terminal_message("warning", "the server is away; still waiting for the verdict");
        }
        g_usleep(pause_ms * 1000);
    }
}
