#include "site/clarification.h"

#include "site/clock.h"
#include "site/contest_problems.h"
#include "site/rate_limit.h"

enum { MAX_TEXT_CHARS = 4000, QUESTIONS_PER_MINUTE = 10 };

void clarification_free(Clarification *clarification)
{
    g_free(clarification->text);
    g_free(clarification);
}

static Clarification *add_to_state(ContestState *state, Clarification draft, const char *text)
{
    draft.id = state->clarifications->len + 1;
    draft.text = g_strdup(text);
    if (draft.reply_to) {
        draft.reply_to->is_answered = true;
    }
    Clarification *clarification = g_memdup2(&draft, sizeof draft);
    g_ptr_array_add(state->clarifications, clarification);
    return clarification;
}

bool clarification_load_all(ContestState *state, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        state->store, error,
        "SELECT account, reply_to, is_public, problem, text, time_ms, id FROM clarifications"
        " ORDER BY id",
        "");
    while (store_next(rows, error)) {
        Clarification draft = {
            .account = contest_state_item(state->accounts, sqlite3_column_int64(rows, 0)),
            .reply_to = contest_state_item(state->clarifications, sqlite3_column_int64(rows, 1)),
            .is_public = sqlite3_column_int(rows, 2),
            .contest_problem = contest_problems_find(state, store_text(rows, 3)),
            .time_ms = sqlite3_column_int64(rows, 5)};
        const Clarification *clarification = add_to_state(state, draft, store_text(rows, 4));
        if (!clarification->account || clarification->id != sqlite3_column_int64(rows, 6)) {
            return error_input(error, ROWS_WERE_DELETED);
        }
    }
    return !*error;
}

static bool find_question(const ContestState *state, gint64 id, Clarification *draft,
                          GError **error)
{
    Clarification *question = contest_state_item(state->clarifications, id);
    if (!draft->account->is_host || !question || question->account->is_host) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "only a host can reply, and only to a team's question");
    }
    draft->reply_to = question;
    draft->contest_problem = question->contest_problem;
    return true;
}

static bool complete_draft(ContestState *state, ClarificationFields fields, Clarification *draft,
                           GError **error)
{
    const Account *author = draft->account;
    if (fields.reply_to && !find_question(state, fields.reply_to, draft, error)) {
        return false;
    }
    bool is_blank = !fields.text[strspn(fields.text, " \t\r\n")];
    if (is_blank || g_utf8_strlen(fields.text, -1) > MAX_TEXT_CHARS) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "the text must have 1 to %d characters",
                           MAX_TEXT_CHARS);
    }
    if (fields.problem && *fields.problem) {
        draft->contest_problem = contest_problems_find_for(state, author, fields.problem, error);
        if (!draft->contest_problem) {
            return false;
        }
    }
    if (author->is_host) {
        draft->is_public = fields.to_all || !draft->reply_to;
        return true;
    }
    return rate_limit_take(state->rate_limits, "questions", author->team->id, QUESTIONS_PER_MINUTE,
                           error);
}

Clarification *clarification_add(ContestState *state, Account *author, ClarificationFields fields,
                                 GError **error)
{
    Clarification draft = {.account = author, .time_ms = clock_now_ms()};
    if (!complete_draft(state, fields, &draft, error)) {
        return NULL;
    }
    if (!store_change(state->store, error, "INSERT INTO clarifications VALUES (NULL,?,?,?,?,?,?)",
                      "iiissi", author->id, fields.reply_to, (gint64)draft.is_public,
                      clarification_problem_id(&draft), fields.text, draft.time_ms)) {
        return NULL;
    }
    contest_state_announce(
        state, (StateChange){CHANGE_CLARIFICATION, .index = state->clarifications->len});
    return add_to_state(state, draft, fields.text);
}

const char *clarification_problem_id(const Clarification *clarification)
{
    const ContestProblem *contest_problem = clarification->contest_problem;
    return contest_problem ? contest_problem->config->id : NULL;
}

const Team *clarification_recipient(const Clarification *clarification)
{
    if (!clarification->reply_to || clarification->is_public) {
        return NULL;
    }
    return clarification->reply_to->account->team;
}

bool clarification_is_shown(const ContestState *state, const Clarification *clarification,
                            const Account *viewer)
{
    /* A clarification about a problem is hidden for as long as the problem is. */
    if (clarification->contest_problem && !contest_problems_are_shown(state, viewer)) {
        return false;
    }
    if (clarification->is_public) {
        return true;
    }
    const Team *team = clarification_recipient(clarification) ?: clarification->account->team;
    return account_has_access_to(viewer, team);
}
