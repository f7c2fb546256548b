#include "site/scoreboard_cache.h"

#include "site/accounts.h"
#include "site/clock.h"
#include "site/submissions.h"

enum { MANY_TEAMS = 100, MAX_LAG_US = G_USEC_PER_SEC / 2 };

struct Boards {
    size_t changes; /* how many there had been when the texts were made */
    gint64 made_us;
    GBytes *texts[BOARD_FORMS][2];
};

Boards *boards_new(void)
{
    return g_new0(Boards, 1);
}

static void forget(Boards *boards)
{
    for (BoardForm form = 0; form < BOARD_FORMS; form++) {
        g_clear_pointer(&boards->texts[form][false], g_bytes_unref);
        g_clear_pointer(&boards->texts[form][true], g_bytes_unref);
    }
}

void boards_free(Boards *boards)
{
    forget(boards);
    g_free(boards);
}

static Result result_of(VerdictCode code)
{
    switch (code) {
    case VERDICT_AC:
        return RESULT_SOLVED;
    case VERDICT_NOT_RUN:
        return RESULT_PENDING;
    case VERDICT_CE:
    case VERDICT_JE:
        return RESULT_FREE;
    default:
        return RESULT_REJECTED;
    }
}

/* `places` has each team's index on the board. */
static GArray *list_attempts(const ContestState *hall, const size_t *places)
{
    GArray *attempts = g_array_new(FALSE, FALSE, sizeof(Attempt));
    for (size_t index = 0; index < hall->entries->len; index++) {
        const Entry *entry = hall->entries->pdata[index];
        const Team *team = entry->account->team;
        if (entry_is_ranked(hall, entry)) {
            Attempt attempt = {
                .team = places[team->index],
                .problem = entry->posed->index,
                .time_ms = clock_contest_ms(hall, entry->time_ms),
                .result = result_of(entry->code),
                .scores = (const double *)entry->scores->data,
                .score_count = entry->scores->len,
            };
            g_array_append_val(attempts, attempt);
        }
    }
    return attempts;
}

static json_t *compute(const ContestState *hall, bool is_full, bool marks_first)
{
    g_autoptr(GPtrArray) team_ids = g_ptr_array_new();
    g_autoptr(GPtrArray) problem_ids = g_ptr_array_new();
    g_autofree size_t *places = g_new(size_t, hall->teams->len + 1);
    g_autoptr(GPtrArray) teams = accounts_list_teams(hall);
    for (size_t index = 0; index < teams->len; index++) {
        const Team *team = teams->pdata[index];
        places[team->index] = team_ids->len;
        if (team->enabled_accounts > 0) {
            g_ptr_array_add(team_ids, team->id);
        }
    }
    bool shows_problems = is_full || clock_phase(hall) != PHASE_BEFORE;
    for (size_t index = 0; shows_problems && index < hall->posed->len; index++) {
        g_ptr_array_add(problem_ids, ((const Posed *)hall->posed->pdata[index])->planned->id);
    }
    g_autoptr(GArray) attempts = list_attempts(hall, places);
    g_array_set_size(attempts, shows_problems ? attempts->len : 0);
    Rules rules = clock_rules(hall);
    rules.freeze_ms = is_full || hall->clock.thawed_ms ? NEVER_MS : rules.freeze_ms;
    return standings_rows(rules, &(Field){team_ids, problem_ids, attempts}, marks_first);
}

json_t *boards_rows(const ContestState *hall, bool is_full)
{
    return compute(hall, is_full, true);
}

static json_t *view_for_pages(const ContestState *hall, bool is_full)
{
    json_t *names = json_object();
    for (size_t index = 0; index < hall->teams->len; index++) {
        const Team *team = hall->teams->pdata[index];
        if (team->enabled_accounts > 0) {
            json_object_set_new(names, team->id, json_string(team->first->name));
        }
    }
    return json_pack("{sb so so}", "is_frozen", !is_full && clock_is_frozen(hall), "teams", names,
                     "rows", boards_rows(hall, is_full));
}

bool boards_lag(const ContestState *hall)
{
    const Boards *boards = hall->boards;
    bool lags = hall->teams->len > MANY_TEAMS && boards->changes != hall->changes->len &&
                g_get_monotonic_time() < boards->made_us + MAX_LAG_US;
    for (size_t index = boards->changes; lags && index < hall->changes->len; index++) {
        lags = g_array_index(hall->changes, Change, index).kind != CHANGE_ALL;
    }
    return lags;
}

GBytes *boards_text(ContestState *hall, BoardForm form, bool is_full)
{
    Boards *boards = hall->boards;
    clock_tick(hall);
    if (boards->changes != hall->changes->len && !boards_lag(hall)) {
        boards->changes = hall->changes->len;
        boards->made_us = g_get_monotonic_time();
        forget(boards);
    }
    if (!boards->texts[form][is_full]) {
        json_auto_t *board =
            form == BOARD_FOR_PAGES ? view_for_pages(hall, is_full) : compute(hall, is_full, false);
        char *text = json_dumps(board, JSON_COMPACT | JSON_REAL_PRECISION(15));
        boards->texts[form][is_full] = g_bytes_new_take(text, strlen(text));
    }
    return boards->texts[form][is_full];
}
