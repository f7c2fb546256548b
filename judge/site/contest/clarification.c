#include "site/contest/clarification.h"

enum { MAX_TEXT_CHARS = 4000, QUESTIONS_PER_MINUTE = 10 };

static void clarification_free(void *data)
{
    Clarification *clarification = data;
    g_free(clarification->from_team_id);
    g_free(clarification->author);
    g_free(clarification->to_team_id);
    g_free(clarification->problem);
    g_free(clarification->text);
    g_free(clarification);
}

static Clarification *read_row(StoreRows *rows)
{
    Clarification *clarification = g_new(Clarification, 1);
    *clarification = (Clarification){
        .id = store_integer(rows, 0),
        .from_team_id = g_strdup(store_text(rows, 1)),
        .author = g_strdup(store_text(rows, 2) ?: ""),
        .reply_to = store_integer(rows, 3),
        .shows_question = store_integer(rows, 4),
        .to_team_id = g_strdup(store_text(rows, 5)),
        .problem = g_strdup(store_text(rows, 6)),
        .text = g_strdup(store_text(rows, 7)),
        .time_ms = store_integer(rows, 8),
        .is_answered = store_integer(rows, 9),
    };
    return clarification;
}

GPtrArray *clarification_list(const Access *access, gint64 after, gint64 before, GError **error)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(clarification_free);
    g_autoptr(StoreRows) rows = store_select(
        access->site->store, error,
        "SELECT c.id, t.id, coalesce(t.name, (SELECT name FROM members WHERE id = c.member)),"
        " c.reply_to, ?4 OR q.team = ?5,"
        " iif(c.is_public, NULL, (SELECT id FROM teams WHERE key = q.team)), c.problem, c.text,"
        " c.time_ms, EXISTS (SELECT 1 FROM clarifications WHERE reply_to = c.id)"
        " FROM clarifications c LEFT JOIN teams t ON t.key = c.team"
        " LEFT JOIN clarifications q ON q.id = c.reply_to"
        " WHERE c.contest = ?1 AND c.id > ?2 AND c.id < ?3"
        " AND (?4 OR c.is_public OR coalesce(q.team, c.team) = ?5) ORDER BY c.id",
        "iiidi", access->contest->key, after, before, access_is_host(access),
        access_team_key(access) ?: -1);
    while (store_next(rows, error)) {
        /* A clarification about a problem is hidden for as long as the problem is. */
        const ContestProblem *problem = contest_find_problem(access->contest, store_text(rows, 6));
        if (problem && !access_lists_problem(access, problem)) {
            continue;
        }
        Clarification *clarification = read_row(rows);
        if (!problem) {
            g_clear_pointer(&clarification->problem, g_free);
        }
        g_ptr_array_add(list, clarification);
    }
    return *error ? NULL : g_steal_pointer(&list);
}

/* The key of the team that asked it, or 0 on failure. */
static gint64 find_asker(const Access *access, gint64 question, GError **error)
{
    gint64 team = store_select_number(
        access->site->store, error, "SELECT team FROM clarifications WHERE id = ? AND contest = ?",
        "ii", question, access->contest->key);
    if (team <= 0 || !access_is_host(access)) {
        refusal_set_unless_failed(error, REFUSED_BAD_REQUEST,
                                  "only a host can reply, and only to a team's question");
        return 0;
    }
    return team;
}

static bool check_fields(const Access *access, ClarificationFields fields, GError **error)
{
    bool is_blank = !fields.text[strspn(fields.text, " \t\r\n")];
    if (is_blank || g_utf8_strlen(fields.text, -1) > MAX_TEXT_CHARS) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "the text must have 1 to %d characters",
                           MAX_TEXT_CHARS);
    }
    if (fields.problem && !access_find_problem(access, fields.problem, error)) {
        return false;
    }
    return access_is_host(access) ||
           rate_limit_take(access->site->rate_limits, "questions", access_team_id(access),
                           QUESTIONS_PER_MINUTE, error);
}

static gint64 insert(Access *access, ClarificationFields fields, gint64 asker, GError **error)
{
    if (!access_join(access, error)) {
        return 0;
    }
    bool is_public = access_is_host(access) && (fields.to_all || !fields.reply_to);
    gint64 id = store_insert(
        access->site->store, error,
        "INSERT INTO clarifications (id, contest, member, team, reply_to, is_public, problem,"
        " text, time_ms) VALUES ((SELECT clarification + 1 FROM last_ids), ?1, ?2, ?3, ?4, ?5,"
        " coalesce(?6, (SELECT problem FROM clarifications WHERE id = ?4)), ?7, ?8)",
        "iiiidssi", access->contest->key, access->viewer->id, access_team_key(access),
        fields.reply_to, is_public, fields.problem, fields.text, access->now_ms);
    site_announce(access->site, (Change){CHANGE_CLARIFICATION, is_public, access->contest->key,
                                         asker ?: access_team_key(access), .id = id});
    return id;
}

gint64 clarification_add(Access *access, ClarificationFields fields, GError **error)
{
    if (fields.problem && !*fields.problem) {
        fields.problem = NULL;
    }
    gint64 asker = fields.reply_to ? find_asker(access, fields.reply_to, error) : 0;
    Store *store = access->site->store;
    if (*error || !check_fields(access, fields, error) || !store_begin(store, error)) {
        return 0;
    }
    gint64 id = insert(access, fields, asker, error);
    return store_end(store, id != 0, error) ? id : 0;
}
