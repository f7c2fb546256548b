#include "site/contest/team.h"

#include "site/contest/clock.h"

const char *const TEAM_KINDS[] = {"official", "upsolving", "virtual", NULL};

TeamKind team_kind_named(const char *name)
{
    TeamKind kind = TEAM_OFFICIAL;
    while (kind < TEAM_VIRTUAL && g_strcmp0(TEAM_KINDS[kind], name) != 0) {
        kind++;
    }
    return kind;
}

void team_free(Team *team)
{
    g_free(team->id);
    g_free(team->name);
    g_free(team);
}

Team *team_read_own(Site *site, gint64 contest_key, gint64 member_id, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        site->store, error,
        "SELECT key, id, name, kind, virtual_start_ms FROM team_members m JOIN teams ON key = team"
        " WHERE member = ? AND m.contest = ?",
        "ii", member_id, contest_key);
    if (!store_next(rows, error)) {
        return NULL;
    }
    Team *team = g_new(Team, 1);
    *team = (Team){
        .key = store_integer(rows, 0),
        .id = g_strdup(store_text(rows, 1)),
        .name = g_strdup(store_text(rows, 2)),
        .kind = team_kind_named(store_text(rows, 3)),
        .virtual_start_ms = store_integer(rows, 4),
    };
    return team;
}

static gint64 find_or_add(Site *site, const Contest *contest, const Member *member, TeamKind kind,
                          GError **error)
{
    gint64 key = store_select_number(site->store, error,
                                     "SELECT key FROM teams WHERE contest = ? AND id = ?", "is",
                                     contest->key, member->team_id);
    if (key != 0) {
        return MAX(key, 0);
    }
    /* Whoever brings it in, it has the name of its oldest account. */
    key = store_insert(site->store, error,
                       "INSERT INTO teams (contest, id, name, kind, named_after)"
                       " SELECT ?, team_id, name, ?, id FROM members WHERE team_id = ?"
                       " ORDER BY id LIMIT 1",
                       "iss", contest->key, TEAM_KINDS[kind], member->team_id);
    site_announce(site, (Change){CHANGE_TEAM, .is_public = true, contest->key, key, key});
    return key;
}

/* In a site, the member's teammates join with them. */
static bool join(Site *site, const Contest *contest, const Member *member, TeamKind kind,
                 GError **error)
{
    gint64 key = find_or_add(site, contest, member, kind, error);
    if (key == 0 ||
        !store_change(site->store, error,
                      "REPLACE INTO team_members (member, contest, team) VALUES (?, ?, ?)", "iii",
                      member->id, contest->key, key)) {
        return false;
    }
    return site->only_contest ||
           store_change(site->store, error,
                        "INSERT OR IGNORE INTO team_members (member, contest, team)"
                        " SELECT id, ?, ? FROM members WHERE team_id = ? AND NOT is_disabled",
                        "iis", contest->key, key, member->team_id);
}

static Team *read_or_join(Site *site, const Contest *contest, const Member *member, gint64 now_ms,
                          GError **error)
{
    Team *team = team_read_own(site, contest->key, member->id, error);
    if (team || *error) {
        return team;
    }
    bool is_late = contest->clock.finalized_ms || clock_phase(contest, now_ms) == PHASE_OVER;
    if (!join(site, contest, member, is_late ? TEAM_UPSOLVING : TEAM_OFFICIAL, error)) {
        return NULL;
    }
    return team_read_own(site, contest->key, member->id, error);
}

Team *team_provide(Site *site, const Contest *contest, const Member *member, gint64 now_ms,
                   GError **error)
{
    if (!store_begin(site->store, error)) {
        return NULL;
    }
    g_autoptr(Team) team = read_or_join(site, contest, member, now_ms, error);
    return store_end(site->store, team != NULL, error) ? g_steal_pointer(&team) : NULL;
}

static bool add_virtual(Site *site, const Contest *contest, const Member *member, gint64 now_ms,
                        GError **error)
{
    gint64 known = store_select_number(
        site->store, error,
        "SELECT EXISTS (SELECT 1 FROM teams WHERE contest = ?1 AND id = ?2)"
        " OR EXISTS (SELECT 1 FROM team_members WHERE contest = ?1 AND member = ?3)",
        "isi", contest->key, member->team_id, member->id);
    if (known != 0) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT,
                                         "your team has already taken part in this contest");
    }
    site_announce(site, (Change){.kind = CHANGE_ALL, .contest = contest->key});
    return join(site, contest, member, TEAM_VIRTUAL, error) &&
           store_change(site->store, error,
                        "UPDATE teams SET virtual_start_ms = ? WHERE contest = ? AND id = ?", "iis",
                        now_ms, contest->key, member->team_id);
}

bool team_start_virtual(Site *site, const Contest *contest, const Member *member, gint64 now_ms,
                        GError **error)
{
    if (member->is_host) {
        return refusal_set(error, REFUSED_FORBIDDEN, "a host is in no team");
    }
    if (clock_phase(contest, now_ms) != PHASE_OVER || clock_is_frozen(contest, now_ms)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "a contest can be taken virtually once it is over and unfrozen");
    }
    if (!store_begin(site->store, error)) {
        return false;
    }
    return store_end(site->store, add_virtual(site, contest, member, now_ms, error), error);
}

/*
 * The accounts' file has given them a team, or made them a host. Their work goes with
 * them.
 */
static bool move_member(Site *site, const Contest *contest, const Member *member, GError **error)
{
    bool has_moved = false;
    if (member->is_host) {
        has_moved = store_change(site->store, error, "DELETE FROM team_members WHERE member = ?",
                                 "i", member->id);
    } else {
        has_moved = join(site, contest, member, TEAM_OFFICIAL, error);
    }
    if (!has_moved) {
        return false;
    }
    static const char *const UPDATES[] = {
        "UPDATE submissions SET team = coalesce((SELECT team FROM team_members WHERE member = ?1),"
        " 0) WHERE member = ?1",
        "UPDATE clarifications SET team = coalesce((SELECT team FROM team_members"
        " WHERE member = ?1), 0) WHERE member = ?1",
        "DELETE FROM teams WHERE named_after = ?1 AND key NOT IN (SELECT team FROM team_members)",
        "UPDATE teams SET named_after = (SELECT min(member) FROM team_members WHERE team = key)"
        " WHERE named_after = ?1",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(UPDATES); index++) {
        if (!store_change(site->store, error, UPDATES[index], "i", member->id)) {
            return false;
        }
    }
    return true;
}

bool team_enrol_in_only_contest(Site *site, gint64 member_id, GError **error)
{
    if (!site->only_contest) {
        return true;
    }
    g_autoptr(Member) member = member_read(site, member_id, error);
    g_autoptr(Contest) contest = member ? contest_read(site, site->only_contest, error) : NULL;
    g_autoptr(Team) team = contest ? team_read_own(site, contest->key, member_id, error) : NULL;
    if (*error || !contest) {
        return false;
    }
    bool is_final = contest->clock.finalized_ms != 0;
    if (team) {
        bool stays = is_final || g_strcmp0(team->id, member->team_id) == 0;
        return stays || move_member(site, contest, member, error);
    }
    if (member->is_host) {
        return true;
    }
    return is_final ? join(site, contest, member, TEAM_UPSOLVING, error)
                    : move_member(site, contest, member, error);
}

bool team_follow_members(Site *site, gint64 member_id, GError **error)
{
    return store_change(
        site->store, error,
        "UPDATE teams SET name = coalesce((SELECT name FROM members WHERE id = named_after), name),"
        " is_hidden = EXISTS (SELECT 1 FROM team_members WHERE team = key) AND NOT EXISTS ("
        "  SELECT 1 FROM team_members JOIN members ON members.id = member"
        "  WHERE team = key AND NOT is_disabled)"
        " WHERE contest IN (SELECT key FROM contests WHERE finalized_ms = 0)"
        " AND (?1 = 0 OR key IN (SELECT team FROM team_members WHERE member = ?1))",
        "i", member_id);
}
