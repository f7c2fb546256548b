#include "site/clarifications.h"

#include "site/accounts.h"
#include "site/clock.h"
#include "site/contest_problems.h"
#include "site/rate_limit.h"

enum { MAX_NOTE_CHARS = 4000, QUESTIONS_PER_MINUTE = 10 };

void note_free(Note *note)
{
    g_free(note->text);
    g_free(note);
}

static Note *remember(ContestState *hall, Note draft, const char *text)
{
    draft.id = hall->notes->len + 1;
    draft.text = g_strdup(text);
    if (draft.reply_to) {
        draft.reply_to->is_answered = true;
    }
    Note *note = g_memdup2(&draft, sizeof draft);
    g_ptr_array_add(hall->notes, note);
    return note;
}

bool notes_load(ContestState *hall, GError **error)
{
    g_autoptr(Rows) rows = store_select(
        hall->store, error,
        "SELECT account, reply_to, is_public, problem, text, time_ms, id FROM clarifications"
        " ORDER BY id",
        "");
    while (store_next(rows, error)) {
        Note draft = {.account = contest_state_item(hall->accounts, sqlite3_column_int64(rows, 0)),
                      .reply_to = contest_state_item(hall->notes, sqlite3_column_int64(rows, 1)),
                      .is_public = sqlite3_column_int(rows, 2),
                      .posed = posed_find(hall, store_text(rows, 3)),
                      .time_ms = sqlite3_column_int64(rows, 5)};
        const Note *note = remember(hall, draft, store_text(rows, 4));
        if (!note->account || note->id != sqlite3_column_int64(rows, 6)) {
            return error_input(error, ROWS_WERE_DELETED);
        }
    }
    return !*error;
}

static bool fill(ContestState *hall, NoteFields fields, Note *draft, GError **error)
{
    const Account *author = draft->account;
    draft->reply_to = author->is_host ? contest_state_item(hall->notes, fields.reply_to) : NULL;
    if (fields.reply_to && (!draft->reply_to || draft->reply_to->account->is_host)) {
        return refuse(error, REFUSED_BAD, "only a host can reply, and only to a team's question");
    }
    if (!fields.text[strspn(fields.text, " \t\r\n")] ||
        g_utf8_strlen(fields.text, -1) > MAX_NOTE_CHARS) {
        return refuse(error, REFUSED_BAD, "the text must have 1 to %d characters", MAX_NOTE_CHARS);
    }
    draft->is_public = author->is_host && (fields.to_all || !draft->reply_to);
    draft->posed = draft->reply_to ? draft->reply_to->posed : NULL;
    if (fields.problem && *fields.problem &&
        !(draft->posed = posed_find_for(hall, author, fields.problem, error))) {
        return false;
    }
    return author->is_host ||
           throttle_take(hall, "questions", author->team->id, QUESTIONS_PER_MINUTE, error);
}

Note *notes_add(ContestState *hall, Account *author, NoteFields fields, GError **error)
{
    Note draft = {.account = author, .time_ms = clock_now_ms()};
    if (!fill(hall, fields, &draft, error) ||
        !store_change(hall->store, error, "INSERT INTO clarifications VALUES (NULL,?,?,?,?,?,?)",
                      "iiissi", author->id, fields.reply_to, (gint64)draft.is_public,
                      draft.posed ? draft.posed->planned->id : NULL, fields.text, draft.time_ms)) {
        return NULL;
    }
    contest_state_announce(hall, (Change){CHANGE_NOTE, .index = hall->notes->len});
    return remember(hall, draft, fields.text);
}

const Team *note_recipient(const Note *note)
{
    return note->reply_to && !note->is_public ? note->reply_to->account->team : NULL;
}

/* What is said of a problem waits, like the problem, for the start. */
bool note_is_shown(const ContestState *hall, const Note *note, const Account *viewer)
{
    return (!note->posed || posed_are_shown(hall, viewer)) &&
           (note->is_public ||
            account_speaks_for(viewer, note_recipient(note) ?: note->account->team));
}
