#include "site/host_log_sentence.h"

#include <glib.h>
#include <stdbool.h>

/*
 * Each row that fits an entry adds its sentence, unless it is a FALLBACK and another has. In a
 * sentence, {KEY} is that detail, {account} the account, and {*} what the action's * stands for.
 */
typedef struct {
    const char *action;    /* a route's path after /ui/ or /ui/host/; * stands for one part */
    const char *condition; /* a detail that is set, "!KEY" for one that is cleared, or FALLBACK */
    const char *sentence;
} LogWording;

#define FALLBACK NULL

static const LogWording WORDINGS[] = {
    {"start", FALLBACK, "Started the contest."},
    {"extend", FALLBACK, "Extended the contest by {minutes} min."},
    {"end", FALLBACK, "Ended the contest early."},
    {"freeze", FALLBACK, "Froze the scoreboard."},
    {"unfreeze", FALLBACK, "Unfroze the scoreboard."},
    {"finalize", FALLBACK, "Made the results final."},
    {"reopen", FALLBACK, "Reopened the final results."},
    {"rejudge", "all", "Rejudged all submissions."},
    {"rejudge", "submission", "Rejudged submission {submission}."},
    {"rejudge", FALLBACK, "Rejudged the submissions to {problem}."},
    {"reload", FALLBACK, "Reloaded the problem {problem}."},
    {"accounts", "is_host", "Added {username} as a host."},
    {"accounts", FALLBACK, "Added the account {username}."},
    {"accounts", "team_name", "Put them in the team “{team_name}”."},
    {"accounts/*", "name", "Set the name of {account} to “{name}”."},
    {"accounts/*", "team_name", "Put {account} in the team “{team_name}”."},
    {"accounts/*", "!team_name", "Took {account} out of their team."},
    {"accounts/*", "is_host", "Made {account} a host."},
    {"accounts/*", "!is_host", "Made {account} a plain member."},
    {"accounts/*", "password", "Gave {account} a new password."},
    {"accounts/*", "is_disabled", "Disabled {account}."},
    {"accounts/*", "!is_disabled", "Enabled {account}."},
    {"accounts/*", FALLBACK, "Saved {account} with no change."},
    {"passwords", FALLBACK, "Made new passwords for {usernames}."},
    {"teams", FALLBACK, "Made the team “{name}” of {usernames}."},
    {"teams/*", "usernames", "Changed a team to “{name}”, of {usernames}."},
    {"teams/*", FALLBACK, "Dissolved the team “{name}”."},
    {"library/*/upload", "is_stored", "Uploaded the problem {*}."},
    {"library/*/upload", FALLBACK, "Uploaded the problem {*}, which was not kept."},
    {"library/*/check", FALLBACK, "Checked the problem {*}."},
    {"library/*/open", FALLBACK, "Opened the problem {*} to members."},
    {"library/*/hide", FALLBACK, "Hid the problem {*}."},
    {"library/*/remove", FALLBACK, "Removed the problem {*}."},
    {"contests", FALLBACK, "Made the contest “{name}”."},
    {"settings", FALLBACK, "Changed the settings of “{name}”."},
    {"delete", FALLBACK, "Deleted the contest “{name}”."},
    {"courses", FALLBACK, "Made the course “{name}” ({id})."},
    {"courses/delete", FALLBACK, "Deleted the course “{name}” ({id})."},
    {"backup", "file", "Saved a backup in {file}."},
    {"backup", FALLBACK, "Downloaded a backup."},
    {"restore", FALLBACK, "Restored the backup of {made} from {file}."},
    {"import", FALLBACK, "Imported the contest from {folder}."},
};

/* What the * stands for, or "" if there is none. NULL unless the action fits. */
static char *match_action(const char *pattern, const char *action)
{
    size_t start = strcspn(pattern, "*");
    if (!pattern[start]) {
        return strcmp(pattern, action) == 0 ? g_strdup("") : NULL;
    }
    if (strncmp(pattern, action, start) != 0) {
        return NULL;
    }
    size_t length = strcspn(action + start, "/");
    bool ends_alike = strcmp(pattern + start + 1, action + start + length) == 0;
    return ends_alike ? g_strndup(action + start, length) : NULL;
}

static bool is_cleared(const json_t *value)
{
    if (json_is_string(value)) {
        return json_string_length(value) == 0;
    }
    if (json_is_array(value)) {
        return json_array_size(value) == 0;
    }
    return json_is_null(value) || json_is_false(value);
}

static bool holds(const char *condition, const json_t *details)
{
    bool wants_cleared = *condition == '!';
    const json_t *value = json_object_get(details, condition + wants_cleared);
    return value && is_cleared(value) == wants_cleared;
}

static void append_value(GString *text, const json_t *value)
{
    if (json_is_string(value)) {
        g_string_append(text, json_string_value(value));
    } else if (json_is_number(value)) {
        g_string_append_printf(text, "%.15g", json_number_value(value));
    } else if (json_is_boolean(value)) {
        g_string_append(text, json_is_true(value) ? "yes" : "no");
    } else if (json_array_size(value) == 0) {
        g_string_append(text, "none");
    }
    for (size_t index = 0; index < json_array_size(value); index++) {
        g_string_append(text, index > 0 ? ", " : "");
        append_value(text, json_array_get(value, index));
    }
}

static void append_sentence(GString *text, const char *sentence, const json_t *details,
                            const char *account, const char *part)
{
    g_string_append(text, text->len > 0 ? " " : "");
    for (const char *next = sentence; *next; next++) {
        if (*next != '{') {
            g_string_append_c(text, *next);
            continue;
        }
        g_autofree char *key = g_strndup(next + 1, strcspn(next + 1, "}"));
        next += strlen(key) + 1;
        if (strcmp(key, "account") == 0) {
            g_string_append(text, account ?: part);
        } else if (strcmp(key, "*") == 0) {
            g_string_append(text, part);
        } else {
            append_value(text, json_object_get(details, key));
        }
    }
}

/* As in: Did “problems sum hide” (reason: a typo; is final: no). */
static void append_unknown(GString *text, const char *action, json_t *details)
{
    g_autofree char *words = g_strdelimit(g_strdup(action), "/_", ' ');
    g_string_append_printf(text, "Did “%s”", words);
    bool has_details = false;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (details, key, value) {
        if (strstr(key, "password") || g_strcmp0(json_string_value(value), "…") == 0) {
            continue;
        }
        g_autofree char *name = g_strdelimit(g_strdup(key), "_", ' ');
        g_string_append_printf(text, "%s%s: ", has_details ? "; " : " (", name);
        append_value(text, value);
        has_details = true;
    }
    g_string_append(text, has_details ? ")." : ".");
}

char *host_log_sentence(const char *action, json_t *details, const char *account)
{
    GString *text = g_string_new(NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(WORDINGS); index++) {
        const LogWording *wording = &WORDINGS[index];
        g_autofree char *part = match_action(wording->action, action);
        bool applies = wording->condition ? holds(wording->condition, details) : text->len == 0;
        if (part && applies) {
            append_sentence(text, wording->sentence, details, account, part);
        }
    }
    if (text->len == 0) {
        append_unknown(text, action, details);
    }
    return g_string_free(text, FALSE);
}
