#include "site/import/import_rows.h"

#include "site/import/import_problems.h"

#define MEMBER "coalesce((SELECT new FROM temp.member_map WHERE old = s.member), 0)"
#define PROBLEM "coalesce((SELECT new FROM temp.problem_map WHERE old = s.problem), s.problem)"
#define TEAM "iif(s.team = 0, 0, s.team + shift.team)"

enum { MAX_CHANGED_COLUMNS = 6 };

/* A column that is not listed is copied as it is. `s` is the contest's row. */
typedef struct {
    const char *table;
    const char *changes[MAX_CHANGED_COLUMNS][2];
} ImportedTable;

static const ImportedTable TABLES[] = {
    {"contests", {{"key", "shift.contest"}, {"id", "shift.id"}, {"origin", "'browser'"}}},
    {"contest_problems",
     {{"contest", "shift.contest"},
      {"problem", PROBLEM},
      {"name", "iif(" PROBLEM " = s.problem, s.name, coalesce(s.name, s.title))"}}},
    /* A team keeps its name, whatever its members are called in the site. */
    {"teams", {{"key", "s.key + shift.team"}, {"contest", "shift.contest"}, {"named_after", "0"}}},
    {"team_members", {{"member", MEMBER}, {"contest", "shift.contest"}, {"team", TEAM}}},
    {"submissions",
     {{"id", "s.id + shift.submission"},
      {"contest", "shift.contest"},
      {"member", MEMBER},
      {"team", TEAM},
      {"problem", PROBLEM},
      {"token", "NULL"}}},
    {"files", {{"submission", "s.submission + shift.submission"}}},
    {"judgements", {{"submission", "s.submission + shift.submission"}}},
    {"clarifications",
     {{"id", "s.id + shift.clarification"},
      {"reply_to", "iif(s.reply_to = 0, 0, s.reply_to + shift.clarification)"},
      {"contest", "shift.contest"},
      {"member", MEMBER},
      {"team", TEAM},
      {"problem", PROBLEM}}},
    {"host_log",
     {{"id", "NULL"},
      {"member", MEMBER},
      {"contest", "shift.contest"},
      {"action", "coalesce((SELECT 'accounts/' || new FROM temp.member_map"
                 " WHERE s.action GLOB 'accounts/[0-9]*'"
                 " AND old = CAST(substr(s.action, 10) AS INTEGER)), s.action)"},
      {"details", "iif(json_type(s.details, '$.submission') = 'integer',"
                  " json_set(s.details, '$.submission',"
                  " json_extract(s.details, '$.submission') + shift.submission), s.details)"}}},
};

/* No two contests have the same file sent in the same millisecond. */
bool import_rows_check_new(Site *site, const char *id, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        site->store, error,
        "SELECT c.id FROM main.submissions s JOIN main.contests c ON c.key = s.contest"
        " WHERE time_ms = (SELECT time_ms FROM source.submissions ORDER BY id LIMIT 1)"
        " AND EXISTS (SELECT 1 FROM main.files f JOIN source.files own USING (name, content)"
        "  WHERE f.submission = s.id"
        "  AND own.submission = (SELECT min(id) FROM source.submissions))",
        "");
    if (store_next(rows, error)) {
        return error_input(error, "%s: has this contest already, as %s", site->config->folder,
                           store_text(rows, 0));
    }
    gint64 clashes =
        *error ? -1
               : store_select_number(site->store, error,
                                     "SELECT count(*) FROM main.contests WHERE id = ?", "s", id);
    if (clashes > 0) {
        return error_input(error,
                           "%s: has a contest with the id %s; if this is another, give it "
                           "an id with --id",
                           site->config->folder, id);
    }
    return clashes == 0;
}

/* The log keeps a deleted contest's key, so that is not used again. */
static bool map_ids(Site *site, const char *id, const GPtrArray *problems, GError **error)
{
    if (!store_change(
            site->store, error,
            "CREATE TEMP TABLE shift AS SELECT ? AS id, submission, clarification,"
            " (SELECT seq + 1 FROM main.sqlite_sequence WHERE name = 'contests') AS contest,"
            " (SELECT coalesce(max(key), 0) FROM main.teams) AS team FROM main.last_ids",
            "s", id) ||
        !store_change(site->store, error,
                      "CREATE TEMP TABLE problem_map (old TEXT PRIMARY KEY, new TEXT)", "")) {
        return false;
    }
    for (size_t index = 0; index < problems->len; index++) {
        const ImportedProblem *problem = problems->pdata[index];
        if (!store_change(site->store, error, "INSERT INTO temp.problem_map VALUES (?, ?)", "ss",
                          problem->id, problem->new_id)) {
            return false;
        }
    }
    return true;
}

static void append_value(GString *sql, const ImportedTable *table, const char *column)
{
    for (size_t index = 0; index < MAX_CHANGED_COLUMNS; index++) {
        if (g_strcmp0(table->changes[index][0], column) == 0) {
            g_string_append(sql, table->changes[index][1]);
            return;
        }
    }
    g_string_append_printf(sql, "s.\"%s\"", column);
}

static bool copy_table(Site *site, const ImportedTable *table, GError **error)
{
    json_auto_t *columns = store_select_json(
        site->store, error, "SELECT name FROM pragma_table_info(?, 'main') ORDER BY cid", "s",
        table->table);
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql, "INSERT INTO main.%s SELECT ", table->table);
    for (size_t index = 0; index < json_array_size(columns); index++) {
        g_string_append(sql, index > 0 ? ", " : "");
        append_value(sql, table,
                     json_string_value(json_object_get(json_array_get(columns, index), "name")));
    }
    g_string_append_printf(sql, " FROM source.%s s, temp.shift", table->table);
    return columns && store_change(site->store, error, sql->str, "");
}

/*
 * A lasting team whose id a team here has would count as being in the contest already, and so could
 * not come as a team. So a team keeps its id only if that is the team_id of some of its members,
 * and of nobody else.
 */
static bool free_others_team_ids(Site *site, GError **error)
{
    return store_change(
        site->store, error,
        "UPDATE main.teams SET id = 'imported-' || key WHERE contest = (SELECT contest FROM shift)"
        " AND NOT (SELECT coalesce(min(m.id IN ("
        "   SELECT member FROM main.team_members WHERE team = teams.key)), 0)"
        "  FROM main.members m WHERE m.team_id = teams.id)",
        "");
}

bool import_rows_copy(Site *site, const char *id, const GPtrArray *problems, GError **error)
{
    if (!map_ids(site, id, problems, error)) {
        return false;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(TABLES); index++) {
        if (!copy_table(site, &TABLES[index], error)) {
            return false;
        }
    }
    return free_others_team_ids(site, error);
}
