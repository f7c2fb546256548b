#include "site/contest/team.h"

#include "site/contest/clock.h"
#include "site/members/passwords.h"

enum { JOIN_CODE_CHARS = 8, ID_SEED_CHARS = 20 };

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
        "SELECT key, id, name, kind, virtual_start_ms, " TEAM_IS_ACTIVE_SQL
        " FROM team_members m JOIN teams t ON key = m.team WHERE m.member = ? AND m.contest = ?",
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
        .is_active = store_integer(rows, 5),
    };
    return team;
}

gint64 team_find_key(Site *site, const Contest *contest, const char *id, GError **error)
{
    return store_select_number(site->store, error,
                               "SELECT key FROM teams WHERE contest = ? AND id = ?", "is",
                               contest->key, id);
}

bool team_has_taken_part(const Team *team)
{
    return team->is_active || team->kind != TEAM_OFFICIAL;
}

char *team_make_id(void)
{
    g_autofree char *seed = passwords_random(ID_SEED_CHARS);
    return config_make_team_id(seed);
}

char *team_make_join_code(void)
{
    return passwords_random(JOIN_CODE_CHARS);
}

void team_announce(Site *site, gint64 contest_key, gint64 key)
{
    site_announce(site, (Change){CHANGE_TEAM, .is_public = true, contest_key, key, .id = key});
}

/* Whether the row of `teams` has members, and all of them are disabled. */
#define ALL_ARE_DISABLED                                                             \
    "(SELECT min(is_disabled) FROM team_members JOIN members ON members.id = member" \
    " WHERE team = key)"

bool team_remove_member(Site *site, gint64 contest_key, gint64 key, gint64 member_id,
                        GError **error)
{
    g_autofree char *code = team_make_join_code();
    team_announce(site, contest_key, key);
    return store_change(site->store, error,
                        "DELETE FROM team_members WHERE member = ? AND team = ?", "ii", member_id,
                        key) &&
           store_change(
               site->store, error,
               "UPDATE teams SET join_code = iif(join_code IS NULL, NULL, ?),"
               " is_hidden = coalesce(" ALL_ARE_DISABLED ", 1),"
               " named_after = iif(named_after = ?, coalesce("
               "  (SELECT min(member) FROM team_members WHERE team = key), 0), named_after)"
               " WHERE key = ?",
               "sii", code, member_id, key) &&
           store_change(site->store, error,
                        "UPDATE teams SET name = id, name_key = NULL WHERE key = ?"
                        " AND NOT EXISTS (SELECT 1 FROM team_members WHERE team = key)",
                        "i", key);
}

gint64 team_add_lasting(Site *site, const Contest *contest, const Member *member, TeamKind kind,
                        GError **error)
{
    gint64 key = store_insert(site->store, error,
                              "INSERT INTO teams (contest, id, name, kind, named_after)"
                              " SELECT ?, team_id, coalesce(team_name, name), ?, id FROM members"
                              " WHERE team_id = ? ORDER BY id LIMIT 1",
                              "iss", contest->key, TEAM_KINDS[kind], member->team_id);
    team_announce(site, contest->key, key);
    return key;
}

static gint64 add_single(Site *site, const Contest *contest, const Member *member, TeamKind kind,
                         GError **error)
{
    g_autofree char *id = team_make_id();
    gint64 key = store_insert(site->store, error,
                              "INSERT INTO teams (contest, id, name, kind) VALUES (?, ?, ?, ?)",
                              "isss", contest->key, id, member->name, TEAM_KINDS[kind]);
    team_announce(site, contest->key, key);
    return key;
}

/* Someone who has left the team that has their name, say, must not appear as its twin. */
static bool tell_name_apart(Site *site, gint64 key, GError **error)
{
    return store_change(site->store, error,
                        "UPDATE teams AS own SET name = name || ' (2)', named_after = 0"
                        " WHERE key = ?1 AND EXISTS (SELECT 1 FROM teams WHERE key != ?1"
                        "  AND contest = own.contest"
                        "  AND (name = own.name OR name_key = text_key(own.name)))",
                        "i", key);
}

bool team_put_member(Site *site, const Contest *contest, gint64 key, const Member *member,
                     GError **error)
{
    return key != 0 &&
           store_change(site->store, error,
                        "REPLACE INTO team_members (member, contest, team) VALUES (?, ?, ?)", "iii",
                        member->id, contest->key, key);
}

/* As they are now: a host may have changed their team or their role since the request began. */
static Member *read_joiner(Site *site, gint64 member_id, GError **error)
{
    g_autoptr(Member) member = member_read(site, member_id, error);
    if (!member || member->is_host) {
        refusal_set_unless_failed(error, REFUSED_FORBIDDEN, "a host is in no team");
        return NULL;
    }
    return g_steal_pointer(&member);
}

/*
 * The member's teammates join with them. Nobody joins later, or they could read the team's code and
 * share a result that they had waited to see.
 */
static bool join(Site *site, const Contest *contest, gint64 member_id, TeamKind kind,
                 GError **error)
{
    g_autoptr(Member) member = read_joiner(site, member_id, error);
    if (!member) {
        return false;
    }
    gint64 key = team_find_key(site, contest, member->team_id, error);
    if (key < 0) {
        return false;
    }
    /* The library never ends, so a named team there would share its code after it had split up. */
    if (key != 0 || (contest->origin == ORIGIN_LIBRARY && member->team_name)) {
        key = add_single(site, contest, member, kind, error);
        return team_put_member(site, contest, key, member, error) &&
               tell_name_apart(site, key, error);
    }
    key = team_add_lasting(site, contest, member, kind, error);
    return team_put_member(site, contest, key, member, error) &&
           tell_name_apart(site, key, error) &&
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
    if (!join(site, contest, member->id, is_late ? TEAM_UPSOLVING : TEAM_OFFICIAL, error)) {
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

/* A team that was formed and never came stays on the scoreboard, but holds nobody back. */
static bool add_virtual(Site *site, const Contest *contest, const Member *member, gint64 now_ms,
                        GError **error)
{
    g_autoptr(Team) team = team_read_own(site, contest->key, member->id, error);
    if (*error || (team && team_has_taken_part(team))) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT,
                                         "your team has already taken part in this contest");
    }
    site_announce(site, (Change){.kind = CHANGE_ALL, .contest = contest->key});
    return join(site, contest, member->id, TEAM_VIRTUAL, error) &&
           store_change(site->store, error,
                        "UPDATE teams SET virtual_start_ms = ? WHERE key ="
                        " (SELECT team FROM team_members WHERE contest = ? AND member = ?)",
                        "iii", now_ms, contest->key, member->id);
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

bool team_follow_members(Site *site, gint64 member_id, GError **error)
{
    return store_change(
        site->store, error,
        "UPDATE teams SET name = coalesce((SELECT coalesce(team_name, name) FROM members"
        "  WHERE members.id = named_after AND team_id = teams.id), name),"
        " is_hidden = coalesce(" ALL_ARE_DISABLED ", is_hidden)"
        " WHERE contest IN (SELECT key FROM contests WHERE finalized_ms = 0)"
        " AND (?1 = 0 OR key IN (SELECT team FROM team_members WHERE member = ?1))",
        "i", member_id);
}
