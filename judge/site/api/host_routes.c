/* The pages' routes for the host. */
#include "site/accounts.h"
#include "site/api/exports.h"
#include "site/api/routes.h"
#include "site/clock.h"
#include "site/contest_problems.h"
#include "site/queue.h"
#include "site/scoreboard_cache.h"
#include "site/submissions.h"

enum { MAX_EXTENSION_MINUTES = 7 * 24 * 60 };

static json_t *reply_done(bool succeeded)
{
    return succeeded ? json_object() : NULL;
}

static json_t *post_start(Request *request, GError **error)
{
    return reply_done(clock_start(request->hall, error));
}

static json_t *post_extend(Request *request, GError **error)
{
    double minutes = json_number_value(json_object_get(request->body, "minutes"));
    if (minutes <= 0 || minutes > MAX_EXTENSION_MINUTES) {
        refuse(error, REFUSED_BAD, "the minutes must be above 0, and up to %d",
               MAX_EXTENSION_MINUTES);
        return NULL;
    }
    return reply_done(clock_extend(request->hall, llround(minutes * 60 * 1000), error));
}

static json_t *post_freeze(Request *request, GError **error)
{
    return reply_done(clock_freeze(request->hall, error));
}

static json_t *post_unfreeze(Request *request, GError **error)
{
    return reply_done(clock_unfreeze(request->hall, error));
}

static json_t *post_finalize(Request *request, GError **error)
{
    return reply_done(clock_finalize(request->hall, error));
}

/* Once the results are final, only what does not count may still change. */
static GPtrArray *choose_entries(const Request *request)
{
    const ContestState *hall = request->hall;
    gint64 id = json_integer_value(json_object_get(request->body, "submission"));
    const Posed *posed = posed_find(hall, request_text(request, "problem"));
    GPtrArray *chosen = g_ptr_array_new();
    for (size_t index = 0; index < hall->entries->len; index++) {
        Entry *entry = hall->entries->pdata[index];
        if (entry->posed && !(hall->clock.finalized_ms && entry_counts(hall, entry)) &&
            (entry->id == id || entry->posed == posed || request_flag(request, "all"))) {
            g_ptr_array_add(chosen, entry);
        }
    }
    return chosen;
}

static json_t *post_rejudge(Request *request, GError **error)
{
    ContestState *hall = request->hall;
    g_autoptr(GPtrArray) chosen = choose_entries(request);
    if (chosen->len == 0) {
        refuse(error, REFUSED_CONFLICT, "there is nothing to rejudge%s",
               hall->clock.finalized_ms ? ", as the results are final" : "");
        return NULL;
    }
    if (!entries_reopen(hall, chosen, error)) {
        return NULL;
    }
    for (size_t index = 0; index < chosen->len; index++) {
        queue_entry(hall, chosen->pdata[index]);
    }
    return json_pack("{si}", "count", (int)chosen->len);
}

static json_t *post_reload(Request *request, GError **error)
{
    Posed *posed =
        posed_find_for(request->hall, request->viewer, request_text(request, "problem"), error);
    return posed && posed_reload(request->hall, posed, error)
               ? json_pack("{sO}", "warnings", posed->edition->warnings)
               : NULL;
}

static json_t *get_queue(Request *request, GError **error G_GNUC_UNUSED)
{
    return queue_describe(request->hall);
}

static json_t *get_board(Request *request, GError **error G_GNUC_UNUSED)
{
    return reply_bytes(request, boards_text(request->hall, BOARD_FOR_PAGES, true),
                       "application/json");
}

static json_t *get_accounts(Request *request, GError **error G_GNUC_UNUSED)
{
    json_t *list = json_array();
    for (size_t index = 0; index < request->hall->accounts->len; index++) {
        json_array_append_new(list, account_view(request->hall->accounts->pdata[index]));
    }
    return list;
}

static json_t *post_account(Request *request, GError **error)
{
    const char *username = request_text(request, "username") ?: "";
    const char *name = request_text(request, "name");
    AccountFields fields = {username, request_text(request, "password") ?: "",
                            name && *name ? name : username,
                            .is_host = request_flag(request, "is_host")};
    const Account *account = accounts_add(request->hall, fields, error);
    return account ? account_view(account) : NULL;
}

static json_t *post_account_change(Request *request, GError **error)
{
    Account *account = contest_state_item(request->hall->accounts, request_id(request, 0));
    const json_t *disabled = json_object_get(request->body, "is_disabled");
    if (!account) {
        refuse(error, REFUSED_ABSENT, "there is no such account");
        return NULL;
    }
    if (account == request->viewer && json_is_true(disabled)) {
        refuse(error, REFUSED_CONFLICT, "you cannot disable your own account");
        return NULL;
    }
    AccountFields fields = {.password = request_text(request, "password"),
                            .name = request_text(request, "name"),
                            .is_disabled =
                                disabled ? json_is_true(disabled) : account->is_disabled};
    return accounts_change(request->hall, account, fields, error) ? account_view(account) : NULL;
}

static json_t *get_results(Request *request, GError **error G_GNUC_UNUSED)
{
    g_autoptr(GBytes) table = exports_results(request->hall);
    return reply_download(request, table, "results.csv");
}

static json_t *get_submissions(Request *request, GError **error)
{
    g_autoptr(GBytes) zip = exports_submissions(request->hall, error);
    return zip ? reply_download(request, zip, "submissions.zip") : NULL;
}

const Route HOST_ROUTES[] = {
    {"POST", "/ui/host/start", post_start, FOR_HOSTS, false},
    {"POST", "/ui/host/extend", post_extend, FOR_HOSTS, false},
    {"POST", "/ui/host/freeze", post_freeze, FOR_HOSTS, false},
    {"POST", "/ui/host/unfreeze", post_unfreeze, FOR_HOSTS, false},
    {"POST", "/ui/host/finalize", post_finalize, FOR_HOSTS, false},
    {"POST", "/ui/host/rejudge", post_rejudge, FOR_HOSTS, false},
    {"POST", "/ui/host/reload", post_reload, FOR_HOSTS, false},
    {"GET", "/ui/host/queue", get_queue, FOR_HOSTS, false},
    {"GET", "/ui/host/board", get_board, FOR_HOSTS, false},
    {"GET", "/ui/host/accounts", get_accounts, FOR_HOSTS, false},
    {"POST", "/ui/host/accounts", post_account, FOR_HOSTS, false},
    {"POST", "/ui/host/accounts/*", post_account_change, FOR_HOSTS, false},
    {"GET", "/ui/host/results.csv", get_results, FOR_HOSTS, false},
    {"GET", "/ui/host/submissions.zip", get_submissions, FOR_HOSTS, false},
    {0},
};
