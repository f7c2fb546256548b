/* What every page needs: its files, the login, the contest, its problems and its clarifications. */
#include "report/json.h"
#include "site/accounts.h"
#include "site/api/clics_objects.h"
#include "site/api/page_events.h"
#include "site/api/routes.h"
#include "site/api/sent_program.h"
#include "site/clarifications.h"
#include "site/clock.h"
#include "site/contest_problems.h"
#include "site/http/assets.h"
#include "site/logins.h"
#include "site/rate_limit.h"
#include "site/scoreboard_cache.h"

enum { SIGNUPS_PER_ADDRESS = 600, LOGINS_PER_ACCOUNT = 60 };

static json_t *get_index(Request *request, GError **error)
{
    return assets_reply(request, "index.html", error);
}

static json_t *get_asset(Request *request, GError **error)
{
    return assets_reply(request, request->captures[0], error);
}

static json_t *number_unless(gint64 number, gint64 absent)
{
    return number == absent ? json_null() : json_integer(number);
}

static json_t *view_contest(const ContestState *hall)
{
    static const char *const PHASES[] = {"before", "running", "over"};
    const Plan *plan = hall->plan;
    Rules rules = clock_rules(hall);
    return json_pack("{ss ss sb sb sb so sI so si ss sb sb sb si si}", "id", plan->id, "name",
                     plan->name, "by_score", plan->by_score, "is_practice", plan->is_practice,
                     "allows_signup", plan->allows_signup, "start_ms",
                     number_unless(clock_start_ms(hall), 0), "duration_ms",
                     (json_int_t)(plan->is_practice ? 0 : rules.duration_ms), "freeze_at_ms",
                     number_unless(rules.freeze_ms, NEVER_MS), "penalty_minutes",
                     (int)plan->penalty_minutes, "phase", PHASES[clock_phase(hall)], "is_frozen",
                     clock_is_frozen(hall), "is_final", hall->clock.finalized_ms != 0,
                     "shows_solutions", clock_shows_solutions(hall), "submissions_per_minute",
                     (int)plan->submissions_per_minute, "max_source_kib", MAX_SOURCE_KIB);
}

static json_t *get_state(Request *request, GError **error G_GNUC_UNUSED)
{
    const Account *viewer = request->viewer;
    return json_pack("{sI so? so so so}", "now_ms", (json_int_t)clock_now_ms(), "me",
                     viewer ? account_view(viewer) : NULL, "contest", view_contest(request->hall),
                     "problems", clics_list(request->hall, &CLICS_PROBLEMS, viewer), "languages",
                     clics_list(request->hall, &CLICS_LANGUAGES, viewer));
}

static json_t *log_in(Request *request, const Account *account, GError **error)
{
    if (!account ||
        !throttle_take(request->hall, "logins", account->username, LOGINS_PER_ACCOUNT, error)) {
        return NULL;
    }
    g_autofree char *cookie = logins_begin(request->hall, account, error);
    return cookie ? reply_cookie(request, cookie) : NULL;
}

/* Phones put a space after a word that they complete. */
static char *read_trimmed(const Request *request, const char *key)
{
    return g_strstrip(g_strdup(request_text(request, key) ?: ""));
}

static json_t *post_login(Request *request, GError **error)
{
    g_autofree char *username = read_trimmed(request, "username");
    return log_in(request,
                  logins_check_password(request->hall, request->address, username,
                                        request_text(request, "password") ?: "", error),
                  error);
}

static json_t *post_signup(Request *request, GError **error)
{
    ContestState *hall = request->hall;
    g_autofree char *username = read_trimmed(request, "username");
    g_autofree char *name = read_trimmed(request, "name");
    AccountFields fields = {username, request_text(request, "password") ?: "",
                            .name = *name ? name : username};
    if (!hall->plan->allows_signup || hall->clock.finalized_ms) {
        refuse(error, REFUSED_FORBIDDEN, "signing up is closed; ask the host for an account");
        return NULL;
    }
    return throttle_take(hall, "sign-ups", request->address, SIGNUPS_PER_ADDRESS, error)
               ? log_in(request, accounts_add(hall, fields, error), error)
               : NULL;
}

static json_t *post_logout(Request *request, GError **error)
{
    return logins_end(request->hall, request_cookie(request), error) ? reply_cookie(request, NULL)
                                                                     : NULL;
}

static json_t *get_board(Request *request, GError **error G_GNUC_UNUSED)
{
    return reply_bytes(request, boards_text(request->hall, BOARD_FOR_PAGES, false),
                       "application/json");
}

static bool shows_editorials(const Request *request)
{
    return account_is_host(request->viewer) || clock_shows_solutions(request->hall);
}

static const Posed *find_posed(const Request *request, GError **error)
{
    return posed_find_for(request->hall, request->viewer, request->captures[0], error);
}

static json_t *get_problem(Request *request, GError **error)
{
    const Posed *posed = find_posed(request, error);
    if (!posed) {
        return NULL;
    }
    const Briefing *briefing = posed->edition->briefing;
    json_t *view = json_pack("{ss ss so sO?}", "id", posed->planned->id, "label",
                             posed->planned->label, "name", json_from_text(posed_name(posed)),
                             "editorial", shows_editorials(request) ? briefing->editorial : NULL);
    json_object_update_missing(view, briefing->page);
    return view;
}

static json_t *reply_one_of(Request *request, const Bundle *files, GError **error)
{
    const BundleFile *file = files ? bundle_find(files, request->captures[1]) : NULL;
    if (!file) {
        refuse(error, REFUSED_ABSENT, "there is no such file");
        return NULL;
    }
    return reply_file(request, file->content, file->name);
}

static json_t *get_statement_file(Request *request, GError **error)
{
    const Posed *posed = find_posed(request, error);
    return posed ? reply_one_of(request, posed->edition->briefing->files, error) : NULL;
}

static json_t *get_attachment(Request *request, GError **error)
{
    const Posed *posed = find_posed(request, error);
    return posed ? reply_one_of(request, posed->edition->briefing->attachments, error) : NULL;
}

static json_t *get_editorial_file(Request *request, GError **error)
{
    const Posed *posed = find_posed(request, error);
    const Bundle *files =
        posed && shows_editorials(request) ? posed->edition->briefing->editorial_files : NULL;
    return posed ? reply_one_of(request, files, error) : NULL;
}

static json_t *view_note(const Note *note)
{
    const Team *recipient = note_recipient(note);
    return json_pack("{sI ss? ss? so ss? ss ss sI sb}", "id", (json_int_t)note->id, "from_team_id",
                     note->account->team->id, "to_team_id", recipient ? recipient->id : NULL,
                     "reply_to_id", number_unless(note->reply_to ? note->reply_to->id : 0, 0),
                     "problem", note->posed ? note->posed->planned->id : NULL, "author",
                     note->account->team->first->name, "text", note->text, "time_ms",
                     (json_int_t)note->time_ms, "is_answered", note->is_answered);
}

static json_t *get_notes(Request *request, GError **error G_GNUC_UNUSED)
{
    const ContestState *hall = request->hall;
    json_t *notes = json_array();
    for (size_t index = 0; index < hall->notes->len; index++) {
        if (note_is_shown(hall, hall->notes->pdata[index], request->viewer)) {
            json_array_append_new(notes, view_note(hall->notes->pdata[index]));
        }
    }
    return notes;
}

static json_t *post_note(Request *request, GError **error)
{
    NoteFields fields = {
        .text = request_text(request, "text") ?: "",
        .problem = request_text(request, "problem"),
        .reply_to = json_integer_value(json_object_get(request->body, "reply_to_id")),
        .to_all = request_flag(request, "to_all"),
    };
    /* Or a private answer would become an announcement. */
    if (request_has(request, "reply_to_id") && !fields.reply_to) {
        refuse(error, REFUSED_BAD, "reply_to_id must be the number of a question");
        return NULL;
    }
    const Note *note = notes_add(request->hall, request->viewer, fields, error);
    return note ? view_note(note) : NULL;
}

const Route PAGE_ROUTES[] = {
    {"GET", "/", get_index, FOR_ANYONE, false},
    {"GET", "/static/**", get_asset, FOR_ANYONE, false},
    {"GET", "/ui/state", get_state, FOR_ANYONE, false},
    {"GET", "/ui/events", page_events_reply, FOR_ANYONE, false},
    {"POST", "/ui/login", post_login, FOR_ANYONE, false},
    {"POST", "/ui/signup", post_signup, FOR_ANYONE, false},
    {"POST", "/ui/logout", post_logout, FOR_ANYONE, false},
    {"GET", "/ui/board", get_board, FOR_ANYONE, false},
    {"GET", "/ui/problems/*", get_problem, FOR_ANYONE, false},
    {"GET", "/ui/problems/*/files/**", get_statement_file, FOR_ANYONE, false},
    {"GET", "/ui/problems/*/attachments/**", get_attachment, FOR_ANYONE, false},
    {"GET", "/ui/problems/*/editorial/**", get_editorial_file, FOR_ANYONE, false},
    {"GET", "/ui/clarifications", get_notes, FOR_ANYONE, false},
    {"POST", "/ui/clarifications", post_note, FOR_ACCOUNTS, false},
    {0},
};
